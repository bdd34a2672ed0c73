// The smallest runs of each kind that between them pass through every step.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { writeFiles, type Files } from '../../scripts/harness/repository.ts'
import { openDataFolder } from '../../src/actors/base/data-folder.ts'
import { messageOf } from '../../src/actors/base/errors.ts'
import type { AgentTask, Ports } from '../../src/actors/base/ports.ts'
import { settingsSchema, type Settings } from '../../src/actors/config/settings.ts'
import { Troupe } from '../../src/actors/runs/troupe.ts'
import { readSpec, writeSpec, type RunSpec } from '../../src/actors/runtime/run-spec.ts'
import { openStore, type Store } from '../../src/actors/store/store.ts'
import { arena } from '../../src/actors/workflows/arena/workflow.ts'
import { compare } from '../../src/actors/workflows/compare/workflow.ts'
import { research as researchWorkflow } from '../../src/actors/workflows/research/workflow.ts'
import type { AnyWorkflow } from '../../src/actors/workflows/table.ts'
import { present } from '../../src/machines/base/present.ts'
import { isFinal } from '../../src/machines/lifecycle/ending.ts'
import { candidateCheckSchema } from '../../src/machines/research/attempt-result.ts'
import { editAsAgent } from './function-agent.ts'
import {
  compareGates,
  compareOutcome,
  crossTestRuns,
  matchOutcome,
  recordedWork,
  researchGates,
  researchOutcome,
  type ReadOutcome,
} from './outcome.ts'
import { callerIn, portsWith } from './ports.ts'
import { createProject, matchRequest, registration, researchRequest, straggler } from './project.ts'
import { dataIn, repositoryIn, type Life, type Scenario } from './scenario.ts'

interface Script {
  workflow: AnyWorkflow
  request: object
  outcomeOf: ReadOutcome
  prelude: string
  evaluator?: object
  isNoisy?: boolean
  /** The config's `workspace` section. */
  workspace?: object
  /** The same for `arena`. */
  arena?: object
  /** More uncommitted work. */
  uncommitted?: Files
  recordedGates?: (store: Store, runId: string) => number
  /** By actor. */
  edits: Record<string, Files>
  /** The edit of an attempt that has failed the evaluator's one gate, or of a contestant that has failed a check. */
  repair?: Files
  /** The edits are captured in this order, so that attempts which run at once end in one order. */
  order?: [first: string, second: string]
}

const research = (request: object): Pick<Script, 'workflow' | 'request' | 'outcomeOf'> => ({
  workflow: researchWorkflow,
  request: { ...researchRequest, ...request },
  outcomeOf: researchOutcome,
})

/** While a trial's folder has this file, the research scenario's evaluator fails. */
export const breakingFile = 'broken'

export const researchScenario = scenarioOf({
  ...research({ max_experiments: 2 }),
  prelude: `[ ! -e ../../../${breakingFile} ] || exit 1; ${straggler}`,
  evaluator: { repeats: 1 },
  edits: { 'attempt-1': { a: '1\n' }, 'attempt-2': { b: '15\n' } },
})

/** The second attempt is overtaken by the first, and merged onto it. */
export const noisyScenario = scenarioOf({
  ...research({ max_experiments: 2, parallel: 2 }),
  prelude: '',
  evaluator: { repeats: 2, maxConfirmRuns: 6 },
  edits: { 'attempt-1': { a: '1\n' }, 'attempt-2': { b: '15\n' } },
  isNoisy: true,
  order: ['attempt-1', 'attempt-2'],
})

export const gatedScenario = scenarioOf({
  ...research({ max_experiments: 1 }),
  prelude: straggler,
  evaluator: { repeats: 1, gates: [{ command: 'sh', args: ['gate.sh'] }] },
  edits: { 'attempt-1': { a: '-1\n' } },
  recordedGates: researchGates,
  repair: { a: '1\n' },
})

/** The second attempt wins everywhere but on the hold-out, where the first is picked. */
export const holdoutScenario = scenarioOf({
  ...research({ max_experiments: 2 }),
  prelude: '',
  evaluator: {
    repeats: 1,
    maxConfirmRuns: 6,
    limits: { sum: { min: 0 } },
    holdout: { command: 'sh', args: ['holdout.sh'], files: ['holdout.sh'] },
  },
  uncommitted: { 'holdout.sh': 'echo "{\\"sum\\": $(( $(cat a) - $(cat b) ))}"\n' },
  edits: { 'attempt-1': { a: '1\n' }, 'attempt-2': { b: '0\n' } },
})

/** The loser also rewrites the check, which is set aside. */
export const matchScenario = scenarioOf({
  workflow: arena,
  request: matchRequest,
  outcomeOf: matchOutcome,
  prelude: straggler,
  edits: { c1: { a: '11\n', 'check.sh': 'true\n' }, c2: { a: '1\n' } },
})

/** The check passes on the base. One contestant breaks it and has another try, and the other's test decides. */
export const featureScenario = scenarioOf({
  workflow: arena,
  request: { ...matchRequest, checks: [{ command: 'sh suite.sh' }] },
  outcomeOf: matchOutcome,
  prelude: '',
  arena: { finalRounds: 2, maxRetries: 1 },
  uncommitted: {
    'suite.sh': 'for each in test/*; do sh $each || exit 1; done',
    'test/b': '[ $(cat b) = 10 ]',
  },
  recordedGates: crossTestRuns,
  edits: { c1: { b: '0\n' }, c2: { a: '1\n', 'test/a': '[ $(cat a) = 1 ]' } },
  repair: { a: '2\n', b: '10\n' },
})

/** The working tree is better than HEAD. Each side is set up, and the candidate is gated. */
export const compareScenario = scenarioOf({
  workflow: compare,
  request: { evaluator_id: registration.id, base: 'HEAD' },
  outcomeOf: compareOutcome,
  prelude: straggler,
  evaluator: { maxConfirmRuns: 6, gates: [{ command: 'sh', args: ['gate.sh'] }] },
  isNoisy: true,
  workspace: { setup: 'touch ready' },
  uncommitted: { a: '1\n' },
  recordedGates: compareGates,
  edits: {},
})

function scenarioOf(script: Script): Scenario {
  const settings = settingsSchema.parse({
    research: { evaluatorRegistrations: [{ ...registration, ...script.evaluator }] },
    workspace: script.workspace,
    arena: script.arena ?? { maxRetries: 0 },
  })
  return {
    async prepare(folder) {
      const caller = callerIn(createProject(repositoryIn(folder), script.prelude))
      writeFiles(caller.cwd, script.uncommitted ?? {})
      const { models } = portsWith()
      const { workflow } = script
      const store = openStore(':memory:')
      const context = { caller, models, folder: openDataFolder(dataIn(folder)), store, settings }
      const spec = await workflow.plan(workflow.requestSchema.parse(script.request), context)
      store.db.close()
      writeFileSync(join(folder, 'spec.json'), writeSpec(workflow.specSchema, spec))
    },
    open: (folder, limitMs) => lifeOf(script, settings, folder, limitMs),
  }
}

function withTimeLimits(spec: RunSpec, ms: number): RunSpec {
  const limits = Object.keys(spec).filter((key) => ['timeoutMs', 'checkTimeoutMs'].includes(key))
  const ceilings = { ...spec.ceilings, agent: { ...spec.ceilings.agent, ms } }
  return { ...spec, ...Object.fromEntries(limits.map((key) => [key, ms])), ceilings }
}

function lifeOf(script: Script, settings: Settings, folder: string, limitMs?: number): Life {
  const { workflow, outcomeOf, edits, repair, order, isNoisy, recordedGates } = script
  const started = { agents: 0, commands: 0 }
  const faults: string[] = []
  const sessions = join(folder, 'sessions')
  mkdirSync(sessions, { recursive: true })

  async function editOf(actor: string, { signal }: AgentTask): Promise<Files> {
    const isCaptured = (author: string): boolean =>
      store.effects.recall({ runId: runId(), actor: author, step: 'capture-0' }, candidateCheckSchema) !==
      undefined
    const mustWait = (): boolean => actor === order?.[1] && !isCaptured(order[0])
    while (mustWait() && !signal.aborted) await sleep(5)
    const hasFailed = isCaptured(actor) || store.contestants.submission(runId(), actor) !== undefined
    return present(hasFailed ? repair : edits[actor])
  }

  const ports: Partial<Ports> = {
    agents: {
      run(task) {
        const actor = present(Object.keys(edits).find((name) => task.sessionId.includes(`-${name}-`)))
        if (!catalog.row(runId()).activity.includes(`${actor}: `))
          faults.push(`${actor} began before its state was saved.`)
        return editAsAgent(task, sessions, {
          onBegin: () => (started.agents += 1),
          edit: () => editOf(actor, task),
        })
      },
    },
    sandbox: {
      // The noise depends only on how many measurements are on record, so a repeat gives the same value.
      confine: (argv) => ({
        argv: isNoisy ? ['env', `NOISE=${(store.measurements.count(runId()) * 7) % 10}`, ...argv] : argv,
        wasDenied: () => false,
        failedToStart: () => false,
      }),
    },
  }
  const troupe = new Troupe({ dataPath: dataIn(folder), settings, ports: portsWith(ports) })
  const { store, supervisor, catalog, controls } = troupe
  const findRun = (): string | undefined => store.db.get<{ id: string }>('SELECT id FROM runs')?.id
  const runId = (): string => present(findRun())

  return {
    started,
    faults,
    async work() {
      if (findRun() === undefined) {
        const spec = readSpec(workflow.specSchema, readFileSync(join(folder, 'spec.json'), 'utf8'))
        return supervisor.start(workflow, limitMs === undefined ? spec : withTimeLimits(spec, limitMs))
          .settled
      }
      const onError = (error: unknown): void => void faults.push(messageOf(error))
      await troupe.serve({ autoResume: () => true, takesQueue: true, onResume: () => {}, onError })
      const { status, ending } = catalog.row(runId())
      if (status === 'failedClosed' || (status === 'paused' && ending?.by === 'person'))
        await controls.resume(runId(), 'person')
      return supervisor.handles()[0]?.settled
    },
    async stop(action) {
      if (!isFinal(catalog.row(runId()).status)) await controls[action](runId(), 'person')
    },
    recorded: () => recordedWork(store, findRun() ?? '', recordedGates?.(store, findRun() ?? '')),
    outcome: () =>
      outcomeOf({ ...catalog.summary(runId()), ...workflow.details(catalog.read(runId(), workflow)) }),
    states() {
      const { status, activity } = catalog.row(runId())
      return [status, ...activity.replaceAll(/[\w-]+: /g, 'child ').split(', ')].filter(Boolean)
    },
    close: () => troupe.close(),
  }
}
