// The sections of a report that say what changed, how it was measured, and how to measure it again.
import { posix } from 'node:path'
import { showCommand } from '../../actors/base/command-line.ts'
import { plain } from '../../actors/base/text.ts'
import type { Gate, Registration } from '../../actors/config/evaluator.ts'
import { limitLines } from '../../actors/config/limit-lines.ts'
import { redact } from '../../actors/judge/redact.ts'
import { secretsInEnvironment } from '../../actors/process/environment.ts'
import type { Provenance } from '../../actors/runs/provenance.ts'
import { within } from '../../actors/workspace/paths.ts'
import { count } from '../../machines/base/amounts.ts'
import { code, codeBlock, escaped, tableSection } from './markdown.ts'

const listedFiles = 50

/** A report is meant to be published. */
export const withoutSecrets = (text: string): string => redact(plain(text), secretsInEnvironment())
const lineOf = ({ command, args }: Gate): string => withoutSecrets(showCommand([command, ...args]))

export function changeSections({ change }: Provenance): string[] {
  const files = change?.files ?? []
  const total = (key: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[key], 0)
  const rows = files
    .slice(0, listedFiles)
    .map(({ path, added, removed }) => [escaped(path), `+${added}`, `-${removed}`])
  if (rows.length === 0) return []
  return [
    ...tableSection('Changes', ['File', 'Added', 'Removed'], rows),
    `${count(files.length, 'file')} changed, with ${count(total('added'), 'line')} added and ${total('removed')} removed.`,
  ]
}

/** `commits` are the two that a reader can compare. */
export function methodSections(provenance: Provenance, commits: [string, string] | undefined): string[] {
  const { evaluator, machine, branch } = provenance
  const registration = evaluator?.registration
  const facts = [
    registration && `Command: ${code(lineOf(registration))}`,
    registration?.cwd && `Folder: ${code(registration.cwd)}`,
    registration && `Gates: ${registration.gates.map((gate) => code(lineOf(gate))).join(', ') || 'none'}`,
    registration?.holdout && `Hold-out: ${code(lineOf(registration.holdout))}`,
    ...limitLines(registration?.limits, 'max').map((line) => `At most: ${code(line)}`),
    ...limitLines(registration?.limits, 'min').map((line) => `At least: ${code(line)}`),
    ...Object.keys(registration?.environment ?? {}).map(
      (name) => `Variable: ${code(name)}, whose value is left out`,
    ),
    machine && `Environment: ${escaped(machine)}`,
    branch && `Branch: ${code(branch.name)}, from ${branch.base.slice(0, 12)}`,
  ].filter(Boolean)
  const line = evaluator && commits && withoutSecrets(compareLine(evaluator, commits))
  return [
    ...(facts.length === 0 ? [] : ['## Method', facts.map((fact) => `- ${fact}`).join('\n')]),
    ...branchWarnings(provenance),
    ...(line ? ['To repeat the comparison:', codeBlock(line)] : []),
    ...(line?.includes('[redacted]') ? ['Fill in what is redacted first. It looked like a secret.'] : []),
  ]
}

/** Only the evaluator's files are named, since the others may be private. */
function branchWarnings({ branch, evaluator }: Provenance): string[] {
  const differing = branch?.differing ?? []
  if (differing.length === 0) return []
  const own = differing.filter(within(evaluator?.registration.evaluatorFiles ?? []))
  return [
    `The branch differs from what was measured in ${count(differing.length, 'file')}, such as work that was not committed.`,
    ...(own.length === 0
      ? []
      : [`The comparison cannot be repeated without the benchmark's ${own.map(code).join(', ')}.`]),
  ]
}

function compareLine(
  { registration, isNamed, addedGates }: NonNullable<Provenance['evaluator']>,
  commits: string[],
): string {
  const gates = (isNamed ? addedGates : registration.gates).flatMap((gate) => ['--gate', lineOf(gate)])
  const evaluator = isNamed ? [registration.id] : evaluatorFlags(registration)
  return showCommand([
    'troupe',
    'compare',
    ...evaluator,
    ...gates,
    ...commits.map((commit) => commit.slice(0, 12)),
  ])
}

function evaluatorFlags(registration: Registration): string[] {
  const { cwd, metricParserVersion, metricDirection, metricName, metricFile, limits, holdout } = registration
  const fromFolder = (path: string): string => posix.relative(`/${cwd ?? ''}`, `/${path}`) || '.'
  const flags = [
    ['-C', cwd],
    ['--run', lineOf(registration)],
    [`--${metricDirection}`, metricParserVersion === 'wall-time-v1' ? undefined : metricName],
    ['--metric-file', metricFile && fromFolder(metricFile)],
    ['--metric-path', registration.metricPath],
    ['--metric-pattern', registration.metricPattern],
    ...registration.evaluatorFiles.map((path) => ['--protect', fromFolder(path)]),
    ...limitLines(limits, 'max').map((line) => ['--at-most', line]),
    ...limitLines(limits, 'min').map((line) => ['--at-least', line]),
    ['--holdout', holdout && lineOf(holdout)],
    ...(holdout?.files ?? []).map((path) => ['--holdout-file', fromFolder(path)]),
  ]
  return flags.flatMap(([flag = '', value]) => (value === undefined ? [] : [flag, value]))
}
