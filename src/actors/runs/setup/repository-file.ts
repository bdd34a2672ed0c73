// Reads a repository's troupe.yml.
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { isMap, isNode, isScalar, LineCounter, parseDocument, visit, type Document } from 'yaml'
import type * as z from 'zod'
import { joined, msg, verbatim, type Message } from '../../../machines/base/message.ts'
import { messageOf, TroupeError } from '../../base/errors.ts'
import { wordsFor } from '../../base/problems.ts'
import {
  repositoryConfigSchema,
  repositoryFileName,
  type RepositoryConfig,
} from '../../config/repository-config.ts'

export interface RepositoryFile {
  path: string
  /** Characters that a screen would hide or obey are written out, so a person sees all that they agree to. */
  shown: string
  digest: string
  config: RepositoryConfig
}

const maxBytes = 64 * 1024
const mostProblems = 10

export async function readRepositoryFile(root: string): Promise<RepositoryFile | undefined> {
  const path = join(root, repositoryFileName)
  if (!existsSync(path)) return undefined
  const stats = await stat(path)
  if (!stats.isFile() || stats.size > maxBytes)
    throw new TroupeError(msg`${path} is not a file of at most 64 kB.`, msg`Correct it, or remove it.`)
  const text = new TextDecoder().decode(await readFile(path)).replaceAll('\r\n', '\n')
  const digest = createHash('sha256').update(text).digest('hex')
  return { path, shown: visibly(text).trimEnd(), digest, config: parseConfig(text, path) }
}

export function visibly(text: string): string {
  return text.replaceAll(
    /(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (one) => `\\u{${one.codePointAt(0)?.toString(16)}}`,
  )
}

export function parseConfig(text: string, path: string): RepositoryConfig {
  const lines = new LineCounter()
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true })
  function refuse(problems: [offset: number, what: Message][]): never {
    const listed = problems
      .slice(0, mostProblems)
      .map(([offset, what]) => msg`${path}:${lines.linePos(offset).line}: ${what}`)
    throw new TroupeError(joined(listed, '\n'), msg`Correct it, or remove it.`)
  }
  const faults = [...document.errors, ...document.warnings]
  if (faults.length > 0) refuse(faults.map(({ pos, message }) => [pos[0], verbatim(message)]))

  let value: unknown
  try {
    value = document.toJS()
  } catch (error) {
    // As with a glob that starts with * and has no quotes.
    let offset = 0
    visit(document, {
      Alias: (_, alias) => void (offset ||= alias.resolve(document) ? 0 : (alias.range?.[0] ?? 0)),
    })
    refuse([[offset, verbatim(messageOf(error))]])
  }
  const { data, error } = repositoryConfigSchema.safeParse(value, { reportInput: true })
  return data ?? refuse(error.issues.map((issue) => [offsetOf(document, pathOf(issue)), explain(issue)]))
}

function pathOf(issue: z.core.$ZodIssue): PropertyKey[] {
  return issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path
}

function explain(issue: z.core.$ZodIssue): Message {
  const name = visibly(pathOf(issue).join('.'))
  if (issue.code !== 'unrecognized_keys' || issue.path.length > 1 || issue.path[0] === 'workspace')
    return name === '' ? wordsFor(issue) : msg`${name}: ${wordsFor(issue)}`
  return msg`${name} cannot be set here. This file takes research.evaluatorRegistrations, arena.checks, arena.protectedGlobs and workspace.`
}

/** That of the key itself, or else of the nearest thing above it that is there. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0
  const parent = document.getIn(path.slice(0, -1), true)
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true)
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1))
}
