// A stand-in for DeepSeek's chat-completions API, and the replies that its scripts are written with.
import type { ModelRequest, Reply } from './scripted-model-server.ts'

export type { Rule } from './scripted-model-rules.ts'
export {
  startScriptedModel,
  type ModelRequest,
  type Reply,
  type Script,
  type ScriptedModel,
} from './scripted-model-server.ts'
export { textOf, tokensIn } from './scripted-model-wire.ts'

export const say = (text: string): Reply => ({ text })
export const call = (tool: string, args: object): Reply => ({ calls: [{ tool, args }] })
export const bash = (command: string): Reply => call('bash', { command, description: 'Run a command' })
export const never = (): Promise<Reply> => new Promise(() => {})

/** One reply with the prose and the calls of them all. */
export function together(...replies: Reply[]): Reply {
  const completions = replies.flatMap((reply) => ('status' in reply ? [] : [reply]))
  return {
    text: completions.flatMap(({ text }) => text || []).join('\n'),
    calls: completions.flatMap(({ calls = [] }) => calls),
  }
}

/** A reply that the model holds back until the test gives it. */
export function held(): { script: () => Promise<Reply>; give: (reply: Reply) => void } {
  const { promise, resolve } = Promise.withResolvers<Reply>()
  return { script: () => promise, give: resolve }
}

/** The attempt that a proposer's brief is for. */
export function attemptOf({ prompt }: Pick<ModelRequest, 'prompt'>): number {
  return Number(/This is attempt (\d+)/.exec(prompt)?.[1])
}
