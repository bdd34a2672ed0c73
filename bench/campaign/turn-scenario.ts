// A root turn that edits a file, stalls, is advised, has its context replaced, and is reviewed.
import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { StateValue } from 'xstate'
import { writeFiles } from '../../scripts/harness/repository.ts'
import type { Ports } from '../../src/actors/base/ports.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import { Troupe } from '../../src/actors/runs/troupe.ts'
import type { TaskRow } from '../../src/actors/store/tasks.ts'
import type { LiveTurn } from '../../src/actors/turn/live-turn.ts'
import { summarizeTask } from '../../src/actors/turn/status.ts'
import { storedContext } from '../../src/actors/turn/stored-context.ts'
import type { Interruption } from '../../src/actors/turn/supervisor.ts'
import { present } from '../../src/machines/base/present.ts'
import type { CallStep, ToolCall } from '../../src/machines/session/step.ts'
import { tokensIn } from '../../src/machines/turn/cut.ts'
import { inEnglish } from '../../src/machines/base/message.ts'
import type { Outcome } from './outcome.ts'
import { reachPoint } from './points.ts'
import { callerIn, portsWith } from './ports.ts'
import { createProject } from './project.ts'
import { dataIn, repositoryIn, type Life, type Scenario } from './scenario.ts'
import { SessionLog } from './session-log.ts'

/** The one file of the user's that the executor changes. */
export const editedByTurn = 'a'

const sessionId = 'session-1'
const request = 'Lower a, and never touch b.'
const pressureTokens = 2000
const usage = { inputTokens: 1000, cachedTokens: 0, outputTokens: 10 }
const settings = settingsSchema.parse({
  turn: { mode: 'auto', advisorModel: 'auto', advisorStallSteps: 2, pressureTokens, retainTokens: 300 },
})

const logOf = (name: number): string =>
  Array.from({ length: 70 }, (_, line) => `log ${name} line ${line}:`.padEnd(39, ' .')).join('\n')

const moves: { call: ToolCall; output: string }[] = [
  { call: { tool: 'write', path: editedByTurn, content: 'lowered\n' }, output: '' },
  ...[1, 2, 3, 4, 5].map((name) => ({
    call: { tool: 'bash' as const, command: 'ls' },
    output: logOf(name),
  })),
]

export const turnScenario: Scenario = {
  prepare: (folder) => Promise.resolve(void createProject(repositoryIn(folder))),
  open: lifeOf,
}

function lifeOf(folder: string): Life {
  const root = repositoryIn(folder)
  const caller = callerIn(root)
  const log = new SessionLog(join(folder, 'session.json'))
  const started = { reviews: 0, consults: 0 }
  const ports: Ports = portsWith({
    agents: {
      async run({ mayRequest, onUsage, prompt, signal }) {
        started.reviews += 1
        if (mayRequest()) onUsage(usage)
        reachPoint('amid a review')
        await nextTurn()
        if (signal.aborted) return { end: 'stopped', message: '' }
        const seesChange = prompt.includes('+lowered') && !prompt.includes('Not committed.')
        return { end: 'finished', message: seesChange ? 'LGTM' : 'DEFECTS\n- That is not the change.' }
      },
    },
  })
  ports.models.complete = async () => {
    started.consults += 1
    reachPoint('amid a consult')
    await nextTurn()
    return { text: 'Look at a.', usage }
  }
  const troupe = new Troupe({ dataPath: dataIn(folder), settings, ports })
  const { store, turns } = troupe
  const task = (): TaskRow | undefined => store.tasks.latestOf(sessionId)
  let interruption: Interruption | undefined

  async function execute(turn: LiveTurn): Promise<void> {
    await turn.step('')
    for (const { call, output } of moves.slice(log.messages - 1)) {
      await turn.beforeCall(call)
      if (interruption !== undefined) return
      if (call.tool === 'write') writeFiles(root, { [editedByTurn]: call.content })
      const step: CallStep = { kind: 'call', id: 0, text: '', call, output, exitCode: 0 }
      log.add('agent', step)
      turn.noteCall(step)
      await turn.step('')
    }
    await turn.stopping()
  }

  /** A message is kept if it is in the context, or can be recalled. */
  function outcome(): Outcome {
    const inContext = log.exchanges.flatMap(({ steps }) => steps.map(({ key }) => key))
    const messages = Array.from({ length: log.messages }, (_, index) => `message-${index + 1}`)
    const tasks = store.tasks.newestFirst(2).map((row) => inEnglish(summarizeTask(troupe, row)))
    const context = {
      isShrunk: tokensIn(log.exchanges) < pressureTokens * 1.5,
      hasRequest: JSON.stringify(log.exchanges).includes(request),
    }
    return {
      ending: `${tasks.map(({ status, review }) => `${status}: ${review?.status}`).join()} ${JSON.stringify(context)}`,
      results: messages.filter((key) => inContext.includes(key) || store.archive.has(sessionId, key)),
    }
  }

  return {
    started,
    faults: [],
    async work() {
      const earlier = task()
      if (earlier?.status === 'completed') return undefined
      if (log.messages === 0) log.add('user', { kind: 'user', id: 0, text: request })
      const turn = await turns.begin({
        sessionId,
        conversation: log.conversation(caller, () => {}),
        request: earlier === undefined ? request : earlier.isOpen ? 'Go on.' : null,
      })
      await execute(turn)
      turns.end(sessionId, interruption ?? 'ended')
      return turn.settled
    },
    stop(action) {
      interruption = action === 'pause' ? 'hostStopping' : 'cancelled'
      return Promise.resolve(turns.interrupt(sessionId, interruption))
    },
    // A consult is spent as it is asked for, so an interrupted one is not made again. A review is.
    recorded() {
      const row = task()
      const context = row && storedContext(row)
      const asked = store.taskSpend.of(row?.id ?? '').find(({ role }) => role === 'advisor')?.requests ?? 0
      return { reviews: context?.rounds ?? 0, consults: Math.max(context?.consults ?? 0, asked) }
    },
    outcome,
    states() {
      const { value } = JSON.parse(task()?.snapshot ?? '{}') as { value?: StateValue }
      return value === undefined ? [] : leavesOf(value, 'turn')
    },
    close: () => troupe.close(),
  }
}

/** Without the regions that are doing nothing. */
function leavesOf(value: StateValue, parent: string): string[] {
  if (value === 'idle' || parent === 'pressure') return []
  if (typeof value === 'string') return [parent === 'turn' ? value : `${parent} ${value}`]
  return Object.entries(value).flatMap(([name, inner]) => leavesOf(present(inner), name))
}
