// The turn's actors over real git and SQLite. The session is a list of exchanges, and a model is a function.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { createRepository, writeFiles, type Files } from '../../scripts/harness/repository.ts'
import type { AgentTask, AgentTurn, Conversation, Ports, Route } from '../../src/actors/base/ports.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'
import { Troupe } from '../../src/actors/runs/troupe.ts'
import { reviewOnDemand } from '../../src/actors/turn/review-on-demand.ts'
import { reportTask } from '../../src/actors/turn/status.ts'
import type { Price } from '../../src/machines/base/prices.ts'
import { tokensOf, type CallStep, type Step, type ToolCall } from '../../src/machines/session/step.ts'
import { tokensIn, type Exchange } from '../../src/machines/turn/cut.ts'
import { inEnglish } from '../../src/machines/base/message.ts'
import { scratchFolder } from './scratch.ts'

export interface TurnRigOptions {
  turn?: object
  prices?: object
  files?: Files
  isRepository?: boolean
  /** The session's folder, below the root. */
  subfolder?: string
  window?: number
  secret?: string
  hostPrice?: Price
  reviewer?: (task: AgentTask) => string | Partial<AgentTurn> | Promise<Partial<AgentTurn>>
}

export const sessionId = 'session-1'
export const executor = { provider: 'scripted', model: 'deepseek-flash' }
export const someUsage = { inputTokens: 100_000, cachedTokens: 0, outputTokens: 0 }

export function turnRig(options: TurnRigOptions = {}) {
  const scratch = scratchFolder()
  const root = join(scratch, 'repo')
  const files = options.files ?? { 'a.js': 'one\n' }
  if (options.isRepository === false) {
    mkdirSync(root)
    writeFiles(root, files)
  } else createRepository(root, files)

  const exchanges: Exchange[] = []
  const told: string[] = []
  const warnings: string[] = []
  const reviews: AgentTask[] = []
  const consults: { route: Route; prompt: string }[] = []
  const checkpoints: string[] = []
  const faults = { replace: false }
  let position = 0

  function exchangeOf(from: Exchange['from'], step: Step): Exchange {
    const text = step.kind === 'call' ? step.output : step.text
    position += 1
    return {
      from,
      tokens: tokensOf(text) + 10,
      span: [position, position],
      steps: [{ key: `m${position}`, step }],
    }
  }
  function swap(old: Exchange[], text: string) {
    if (tokensOf(text) >= tokensIn(old)) throw new Error('It is not smaller.')
    checkpoints.push(text)
    exchanges.splice(
      exchanges.indexOf(old[0]!),
      old.length,
      exchangeOf('checkpoint', { kind: 'user', id: 0, text }),
    )
  }
  const estimate = () => ({ tokens: tokensIn(exchanges), window: options.window ?? null })
  const conversation: Conversation = {
    caller: () => ({
      cwd: join(root, options.subfolder ?? ''),
      route: executor,
      rights: { sandboxMode: 'workspace-write' },
      mayWrite: () => true,
    }),
    estimate,
    read: () => ({ load: estimate(), exchanges: [...exchanges] }),
    async replace(old, text) {
      if (faults.replace) throw new Error('The host refused.')
      swap(old, text)
    },
    summarize: async (old, appendix) => swap(old, `A summary.\n\n${appendix}`),
    tell(text) {
      told.push(text)
      exchanges.push(exchangeOf('host', { kind: 'note', id: 0, text }))
    },
    warn: (text) => warnings.push(text),
  }

  const ports: Ports = {
    agents: {
      async run(task) {
        reviews.push(task)
        if (!task.mayRequest()) return { end: 'stopped', message: '' }
        task.onUsage(someUsage)
        const reply = await (options.reviewer ?? (() => 'LGTM'))(task)
        return { end: 'finished', message: '', ...(typeof reply === 'string' ? { message: reply } : reply) }
      },
    },
    models: {
      providers: () => ['scripted', 'other'],
      price: () => options.hostPrice,
      efforts: async () => ['off', 'low', 'high'],
      defaultEffort: async () => 'low',
      async complete(route, prompt) {
        consults.push({ route, prompt })
        return { text: 'Look at a.js.', usage: someUsage }
      },
    },
    sandbox: { confine: (argv) => ({ argv, wasDenied: () => false, failedToStart: () => false }) },
    secret: async () => options.secret,
  }

  const dataPath = join(scratch, 'home', 'troupe')
  function open(turn = options.turn) {
    const opened = new Troupe({
      dataPath,
      ports,
      settings: settingsSchema.parse({ turn, prices: options.prices }),
    })
    onTestFinished(() => opened.close())
    return opened
  }
  let troupe = open()
  const status = () => inEnglish(reportTask(troupe, troupe.store.tasks.latestOf(sessionId)!))

  async function begin(request: string | null = 'Fix the bug in a.js.') {
    const turn = await troupe.turns.begin({ sessionId, conversation, request })
    await turn.step(request ?? '')
    if (request !== null) exchanges.push(exchangeOf('user', { kind: 'user', id: 0, text: request }))

    /** One call of the executor's, and the step before its next request. */
    async function act(call: ToolCall, { output = '', exitCode = 0, writes = {} as Files } = {}) {
      await turn.beforeCall(call)
      writeFiles(root, writes)
      const step: CallStep = { kind: 'call', id: 0, text: '', call, output, exitCode }
      turn.noteCall(step)
      exchanges.push(exchangeOf('agent', step))
      await turn.step('')
    }
    return {
      turn,
      act,
      bash: (command: string, result?: Parameters<typeof act>[1]) => act({ tool: 'bash', command }, result),
      write: (path: string, content: string) =>
        act({ tool: 'write', path, content }, { writes: { [path]: content } }),
      say: (text: string) => exchanges.push(exchangeOf('agent', { kind: 'reply', id: 0, text })),
      add: (step: Step) => exchanges.push(exchangeOf('agent', step)),
      delegate: (prompt: string) => turn.delegate({ callId: `call-${++position}`, prompt, inherits: false }),
      async finish() {
        turn.noteReply(`m${++position}`, executor, undefined)
        await turn.stopping()
        troupe.turns.end(sessionId, 'ended')
        await turn.settled
        return status()
      },
    }
  }

  return {
    scratch,
    root,
    dataPath,
    conversation,
    exchanges,
    told,
    warnings,
    reviews,
    consults,
    checkpoints,
    faults,
    open,
    begin,
    status,
    troupe: () => troupe,
    /** As `/compact` does. */
    compactByHost: () =>
      exchanges.push({ from: 'host', tokens: 1, span: [0, 0], steps: [], summarized: exchanges.splice(0) }),
    review: async (signal = new AbortController().signal) =>
      inEnglish(await reviewOnDemand(troupe, { sessionId, conversation }, signal)),
    decisions: (topic: string) =>
      status().records.flatMap((record) =>
        record.type === 'decision' && record.topic === topic ? [record] : [],
      ),
    async restart(turn?: object) {
      await troupe.close()
      troupe = open(turn)
    },
  }
}

/** Output of about so many tokens, which no other `n` gives. */
export const logOf = (n: number, tokens: number) => ({
  output: Array.from({ length: Math.ceil(tokens / 10) }, (_, line) =>
    `log ${n} line ${line}:`.padEnd(39, ' .'),
  ).join('\n'),
})

/** With these settings, 16 steps of `grow` bring a compaction. */
export const tight = { pressureTokens: 10_000, retainTokens: 1500 }
export type Session = Awaited<ReturnType<ReturnType<typeof turnRig>['begin']>>

export async function grow(session: Session, from: number, steps: number, tokens = 1000) {
  for (let n = from; n < from + steps; n++) await session.bash(`cat ${n}.log`, logOf(n, tokens))
}

/** A reviewer that makes these calls to its tool in one reply, and then says `prose` if it may. */
export const reports =
  (calls: object[], prose = '') =>
  async (task: AgentTask): Promise<Partial<AgentTurn>> => {
    const [tool] = task.tools!
    for (const args of calls) {
      const { success, data } = tool!.schema.safeParse(args)
      if (success) await tool!.execute(data, task.signal)
      else tool!.onFailedCall?.()
    }
    return task.mayRequest() ? { message: prose } : { end: 'stopped' }
  }

/** A reviewer that is each of these in turn. */
export const inTurn =
  (...replies: TurnRigOptions['reviewer'][]): TurnRigOptions['reviewer'] =>
  (task) =>
    replies.shift()!(task)
