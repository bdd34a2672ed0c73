// SIGKILLs a real dsh at random moments, while it works on a research run, a parallel one, a match and a comparison.
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual, parseArgs } from 'node:util'
import { configure, install, pack } from '../../scripts/harness/dsh.ts'
import { writeFiles } from '../../scripts/harness/repository.ts'
import {
  attemptOf,
  bash,
  call,
  say,
  startScriptedModel,
  type ModelRequest,
  type Reply,
} from '../../scripts/harness/scripted-model.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import { Troupe } from '../../src/actors/runs/troupe.ts'
import { isFinal, isResting } from '../../src/machines/lifecycle/ending.ts'
import {
  compareOutcome,
  matchOutcome,
  recordedAgents,
  recordedWork,
  researchOutcome,
  type Outcome,
  type ReadOutcome,
} from './outcome.ts'
import { portsWith } from './ports.ts'
import {
  checkoutOf,
  createProject,
  entriesOf,
  leftoversIn,
  matchRequest,
  processesIn,
  registration,
  researchRequest,
  straggler,
} from './project.ts'
import { draw } from '../../scripts/harness/seeded.ts'
import { bootWebHost } from './web-host.ts'

const calls = {
  research: call('autoresearch', { ...researchRequest, max_experiments: 4 }),
  parallel: call('autoresearch', { ...researchRequest, max_experiments: 3, parallel: 3 }),
  match: call('arena', matchRequest),
  compare: call('compare', { evaluator_id: registration.id, base: 'HEAD' }),
}
type Kind = keyof typeof calls
const outcomes: Record<Kind, ReadOutcome> = {
  research: researchOutcome,
  parallel: researchOutcome,
  match: matchOutcome,
  compare: compareOutcome,
}
const kinds = Object.keys(calls) as Kind[]

/** The first three are gains in any order. The fourth is a loss. */
const proposals = ['echo 7 > a', 'echo 8 > b', 'echo 9 > c', 'echo 20 > a']
const longestLifeMs = 2000
const finishPatienceMs = 180_000

interface Subject {
  kind: Kind
  root: string
  checkout: Record<string, string>
  /** The commands that were on record when this life of dsh began. */
  recordedCommands: number
}

const { values: options } = parseArgs({
  options: { kills: { type: 'string', default: '200' }, seed: { type: 'string', default: '1' } },
})
// The one folder outside its worktree that a confined command can write.
const folder = realpathSync(mkdtempSync('/tmp/troupe-kills-'))
const home = join(folder, 'home')
const subjects = new Map<Kind, Subject>()
const unbroken = new Map<Kind, Outcome>()
const onRecord = new Set<string>()
const faults: string[] = []
const tally = { kills: 0, idleKills: 0, interruptions: 0, finished: 0, givenUp: 0 }
let projects = 0

function answer(request: ModelRequest): Reply {
  const { isChild, sessionId, prompt, step, toolResults, model } = request
  if (!isChild) return step === 0 && prompt in calls ? calls[prompt as Kind] : say('Started.')
  if (onRecord.has(sessionId.replace(/-\w+$/, ''))) faults.push(`${sessionId} repeated recorded work.`)
  if (toolResults.at(-1)?.includes('written')) return say('Done.')
  const edit = proposals[attemptOf(request) - 1] ?? (model.endsWith('pro') ? 'echo 1 > a' : 'echo 11 > a')
  return bash(`${straggler} ${edit}; echo written`)
}

function newSubject(kind: Kind): Subject {
  const root = join(folder, `project-${++projects}`)
  // A worktree's name holds its run's id.
  const count = `echo >> ${folder}/$(basename "$PWD" | cut -d- -f2,3).life-$CAMPAIGN_LIFE`
  createProject(root, `${count}; ${straggler} sleep 0.1`)
  if (kind === 'compare') writeFiles(root, { a: '1\n' })
  return { kind, root, checkout: checkoutOf(root), recordedCommands: 0 }
}

/** As the CLI does it. */
async function withTroupe<Result>(read: (troupe: Troupe) => Result | Promise<Result>): Promise<Result> {
  const dataPath = join(home, 'troupe')
  const troupe = new Troupe({ dataPath, settings: settingsSchema.parse({}), ports: portsWith() })
  try {
    return await read(troupe)
  } finally {
    await troupe.close()
  }
}

function runOf({ catalog }: Troupe, { root }: Subject): string | undefined {
  return catalog.list().find(({ repository }) => repository === root)?.id
}

/** Looks at a run after a life of dsh. Returns whether that life left it at work. */
async function inspect(troupe: Troupe, subject: Subject, life: number): Promise<boolean> {
  const { kind, root } = subject
  const id = runOf(troupe, subject)
  const fault = (text: string): void => void faults.push(`Life ${life}, ${kind} ${id}: ${text}`)
  if (!isDeepStrictEqual(checkoutOf(root), subject.checkout)) fault('the checkout changed.')
  if (id === undefined) return false

  for (const actor of recordedAgents(troupe.store, id)) onRecord.add(`troupe-${id}-${actor}`)
  const { commands } = recordedWork(troupe.store, id)
  const log = join(folder, `${id}.life-${life}`)
  const unrecorded = (existsSync(log) ? readFileSync(log).length : 0) - (commands - subject.recordedCommands)
  if (unrecorded < 0 || unrecorded > 1)
    fault(`${unrecorded} more commands ran than were recorded, and at most one can be under way.`)
  subject.recordedCommands = commands

  const report = await troupe.catalog.report(id)
  if (!isResting(report.status)) return true
  if (report.status === 'paused') {
    if (report.stoppedBy === 'troupe') {
      tally.givenUp += 1
      troupe.controls.queueResume(id)
    }
    return false
  }
  const whole = outcomes[kind](report)
  // A parallel run's attempts end in any order, which decides each one's metric but not the best.
  const results =
    kind === 'parallel' ? whole.results.map((line) => line.split(' ', 2).join(' ')) : whole.results
  const outcome = { ...whole, results }
  if (life === 0) unbroken.set(kind, outcome)
  else tally.finished += 1
  if (report.status !== 'completed' || !isDeepStrictEqual(outcome, unbroken.get(kind)))
    fault(`it ended as ${JSON.stringify(outcome)}, and not as ${JSON.stringify(unbroken.get(kind))}.`)
  if (leftoversIn(root).length > 0) fault(`it left ${leftoversIn(root).join(', ')}.`)
  subjects.delete(kind)
  return false
}

function haveAllEnded(troupe: Troupe): boolean {
  return [...subjects.values()].every((subject) => {
    const id = runOf(troupe, subject)
    const row = id === undefined ? undefined : troupe.catalog.row(id)
    if (row?.status === 'paused' && row.ending?.by === 'troupe') troupe.controls.queueResume(row.id)
    return row !== undefined && isFinal(row.status)
  })
}

async function until(holds: (troupe: Troupe) => boolean): Promise<void> {
  const deadline = performance.now() + finishPatienceMs
  while (!(await withTroupe(holds)) && performance.now() < deadline) await sleep(100)
}

/** One life of dsh. The first and the last are left to finish. */
async function live(life: number, modelUrl: string, end: 'killed' | 'finished'): Promise<void> {
  if (life === 0 || end === 'killed')
    for (const kind of kinds) if (!subjects.has(kind)) subjects.set(kind, newSubject(kind))
  const unstarted = await withTroupe((troupe) =>
    [...subjects.values()].filter((subject) => runOf(troupe, subject) === undefined),
  )
  const host = await bootWebHost({ home, cwd: folder, model: modelUrl, env: { CAMPAIGN_LIFE: String(life) } })
  const prompts = Promise.allSettled(unstarted.map(({ root, kind }) => host.prompt(root, kind)))
  // With nothing to resume, a busy machine could be killed before it starts anything, life after life.
  if (end === 'killed' && unstarted.length === subjects.size)
    await until((troupe) => unstarted.some((subject) => runOf(troupe, subject)))
  await (end === 'killed' ? sleep(draw(options.seed, life) * longestLifeMs) : until(haveAllEnded))
  host.process.kill(end === 'killed' ? 'SIGKILL' : 'SIGTERM')
  await Promise.all([host.process, prompts])

  const atWork = await withTroupe((troupe) =>
    Promise.all([...subjects.values()].map((subject) => inspect(troupe, subject, life))),
  )
  const { length: interrupted } = atWork.filter(Boolean)
  if (end === 'finished') {
    for (const { kind } of subjects.values()) faults.push(`Life ${life}: the ${kind} run did not finish.`)
    return
  }
  tally[interrupted > 0 ? 'kills' : 'idleKills'] += 1
  tally.interruptions += interrupted
}

await install(home, 'web', await pack(folder))
const limits = { terminationGraceMs: 300 }
await configure(home, 'web', {
  research: { evaluatorRegistrations: [registration], ...limits },
  // A second try goes on in the first one's session, and would look like a repeat.
  arena: { ...limits, maxRetries: 0 },
})
const model = await startScriptedModel(answer)
await live(0, model.url, 'finished')
let life = 1
for (; tally.kills < Number(options.kills) && faults.length === 0; life++) {
  await live(life, model.url, 'killed')
  if (life % 10 === 0) console.log(JSON.stringify(tally))
}
await live(life, model.url, 'finished')
model.close()

const left = [...(await processesIn(folder)), ...entriesOf(join(home, 'troupe', 'worktrees'))]
if (left.length > 0) faults.push(`These processes or worktrees are left: ${left.join(', ')}.`)
console.log(
  `${tally.kills} kills interrupted runs ${tally.interruptions} times, and ${tally.idleKills} more found none at work.`,
  `${tally.finished} runs finished. ${tally.givenUp} times, one was queued again after three crashes with no progress.`,
)
console.log(faults.length === 0 ? 'No faults.' : `${faults.join('\n')}\nThe data is in ${folder}.`)
if (faults.length === 0) rmSync(folder, { recursive: true, force: true })
else process.exitCode = 1
