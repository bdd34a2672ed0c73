// Runs each guide's commands, and holds what they print to what the guide shows.
import { readFileSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { researchDemo } from '../../scripts/demo/research.ts'
import { dshEnvironment, projectRoot } from '../../scripts/harness/dsh.ts'
import { classifierProposer } from './classifier-proposer.ts'
import { bugContestants, featureContestants } from './guide-contestants.ts'
import { stage } from './stage.ts'

const runId = /r-[0-9a-f]{8}/g
const identity = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Test'],
    [`GIT_${role}_EMAIL`, 'test@localhost'],
  ]),
)

/** As in a shell, `$` begins a command, and `>` continues it. */
function stepsOf(page: string) {
  const blocks = [...readFileSync(join(projectRoot, page), 'utf8').matchAll(/```console\n(.*?)```/gs)]
  return blocks.flatMap(([, block]) =>
    [...block!.matchAll(/^\$ (.*(?:\n> .*)*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, command, shown]) => ({
      command: command!.replaceAll('\n> ', '\n'),
      shown: shown!.split('\n').filter((line) => line !== '' && line !== '…'),
    })),
  )
}

/** Ids differ between runs, and counts of operations between versions of V8. */
const withoutIds = (line: string) => line.replaceAll(/\b[0-9a-f]{6,}\b|[\d.]+% lower/g, '#')
/** Every figure of a seeded training differs between runs. */
const withoutFigures = (line: string) =>
  line.startsWith('exit')
    ? line
    : withoutIds(line.replaceAll(runId, '#').replaceAll(/\d+(\.\d+)?(e-\d+)?/g, '#'))

test.each([
  ['speed-up-a-function', researchDemo.standIn],
  ['fix-a-bug', bugContestants],
  ['add-a-feature', featureContestants],
  ['gate-a-pull-request', undefined],
  ['improve-a-model', classifierProposer],
])('the guide %s works as it is written', async (name, child) => {
  const s = await stage({ child })
  const loosely = name === 'improve-a-model' ? withoutFigures : withoutIds
  symlinkSync(projectRoot, join(s.scratch, 'dsh-troupe'))
  const env = { ...dshEnvironment({ home: s.home, model: s.model.url }), ...identity }
  const PATH = [join(s.home, 'profiles/headless/node_modules/.bin'), env.PATH].join(delimiter)
  let [cwd, id] = [s.scratch, '']
  const printed: string[] = []
  for (const { command, shown } of stepsOf(`docs/guides/${name}.md`)) {
    const script = `exec 2>&1\n${command.replaceAll(runId, id)}\nstatus=$?; pwd >&3; exit $status`
    const { stdout, stdio } = await execa('sh', ['-c', script], {
      cwd,
      env: { ...env, PATH },
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    })
    cwd = stdio[3]
    id = stdout.match(runId)?.[0] ?? id
    printed.push(...stdout.split('\n').map(loosely))
    expect(stdout.split('\n').map(loosely), command).toEqual(expect.arrayContaining(shown.map(loosely)))
  }

  // The README shows a part of each guide's output.
  const verb = { 'speed-up-a-function': 'research', 'fix-a-bug': 'arena', 'gate-a-pull-request': 'compare' }[
    name
  ]
  for (const page of verb ? ['README.md', 'README.zh.md'] : []) {
    const { shown } = stepsOf(page).find(({ command }) => command.startsWith(`troupe ${verb}`))!
    expect(printed, page).toEqual(expect.arrayContaining(shown.map(loosely)))
  }
})
