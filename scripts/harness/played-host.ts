// A host for Troupe's actors with no dsh and no sandbox, in which an agent is a function.
import { execa } from 'execa'
import type { AgentTask, AgentTurn, Caller, Ports } from '../../src/actors/base/ports.ts'
import { present } from '../../src/machines/base/present.ts'
import { writeFiles, type Files } from './repository.ts'

export interface Hands extends AgentTask {
  write: (files: Files) => void
  /** As dsh's shell tool: marked with the session, and in a process group of its own. */
  shell: (script: string) => Promise<string>
  untilStopped: () => Promise<AgentTurn>
  /** Calls one of the tools that Troupe gave it. */
  use: (tool: string, args?: object) => Promise<string>
}

export type Move = (
  hands: Hands,
) => Promise<Partial<AgentTurn> | string | void> | Partial<AgentTurn> | string | void

export function playedPorts(moveFor: (task: AgentTask) => Move): Ports {
  return {
    agents: { run: (task) => play(moveFor(task), task) },
    models: {
      providers: () => ['scripted'],
      price: () => undefined,
      efforts: async () => ['low', 'high'],
      defaultEffort: async () => 'low',
      complete: async () => ({ text: '' }),
    },
    secret: async () => undefined,
    sandbox: { confine: (argv) => ({ argv, wasDenied: () => false, failedToStart: () => false }) },
  }
}

export function playedCaller(cwd: string): Caller {
  return {
    cwd,
    route: { provider: 'scripted', model: 'one' },
    rights: { sandboxMode: 'workspace-write' },
    mayWrite: () => false,
  }
}

export function attemptNumber({ sessionId }: AgentTask): number {
  return Number(/attempt-(\d+)/.exec(sessionId)?.[1])
}

async function play(move: Move, task: AgentTask): Promise<AgentTurn> {
  if (!task.mayRequest()) return { end: 'stopped', message: '' }
  task.onUsage({ inputTokens: 70, cachedTokens: 20, outputTokens: 10 })
  const result = await move({
    ...task,
    write: (files) => writeFiles(task.cwd, files),
    async shell(script) {
      const env = { ...task.env, DSH_SESSION_ID: task.sessionId }
      return (await execa('sh', ['-ec', script], { cwd: task.cwd, env, detached: true })).stdout
    },
    use(name, args = {}) {
      const tool = present(task.tools?.find((one) => one.name === name))
      return tool.execute(tool.schema.parse(args), task.signal)
    },
    untilStopped: () =>
      new Promise((resolve) => {
        const stop = () => resolve({ end: 'stopped', message: '' })
        if (task.signal.aborted) stop()
        task.signal.addEventListener('abort', stop)
      }),
  })
  return { end: 'finished', message: '', ...(typeof result === 'string' ? { message: result } : result) }
}
