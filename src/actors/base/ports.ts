// What the host must supply.
import * as z from 'zod'
import type { Price, Usage } from '../../machines/base/prices.ts'
import type { ProviderFailure } from '../../machines/lifecycle/waiting.ts'
import type { Exchange } from '../../machines/turn/cut.ts'
import type { Load } from '../../machines/turn/pressure.ts'

const sandboxModeSchema = z.enum(['read-only', 'workspace-write', 'danger-full-access'])
export type SandboxMode = z.infer<typeof sandboxModeSchema>

export const routeSchema = z.object({
  provider: z.string(),
  model: z.string(),
  effort: z.string().optional(),
  /** The most tokens in one reply. */
  maxTokens: z.number().optional(),
})
export type Route = z.infer<typeof routeSchema>

/** The rights of the session that starts a run. Its children get these and no more. */
export const rightsSchema = z.object({ sandboxMode: sandboxModeSchema, preset: z.string().optional() })
export type Rights = z.infer<typeof rightsSchema>

export interface Caller {
  cwd: string
  route: Route
  rights: Rights
  mayWrite: (path: string) => boolean
  /** Identifies the call, if a model's tool is asking. */
  toolCall?: string
  /** The cleaned environment of the terminal that is asking. Commands get it in place of the host's. */
  environment?: Record<string, string>
}

/** A tool that Troupe gives one agent. */
export interface AgentTool<Arguments = unknown> {
  name: string
  description: string
  schema: z.ZodType<Arguments>
  /** A mistake of the agent's is answered in the text. A rejection ends the turn, and `Agents.run` rejects with it. */
  execute(args: Arguments, signal: AbortSignal): Promise<string>
  /** Called when a call has failed, as one does whose arguments do not fit the schema. */
  onFailedCall?(): void
}

export interface AgentTask {
  /** The host puts this in the environment of the agent's shell commands, as DSH_SESSION_ID. */
  sessionId: string
  /** Whether to resume the stored session with this id instead of creating one. */
  resume: boolean
  cwd: string
  /** Variables for its shell commands. */
  env: Record<string, string>
  route: Route
  rights: Rights
  prompt: string
  tools?: AgentTool[]
  /** Many short sessions like it will follow, so its requests are kept small and alike for the provider's cache. */
  isOneOfMany?: boolean
  /** Asked before each model request. False ends the turn. */
  mayRequest: () => boolean
  /** Called after `mayRequest`. Any text that it returns is added to that request. */
  reminder?: () => string | undefined
  onUsage: (usage: Usage) => void
  /** Called when a request has failed. Resolves with whether to send it again, once it is time to. */
  mayRetry?: (failure: ProviderFailure) => Promise<boolean>
  /** Called with the prose of each reply that has any. */
  onProse?: (text: string) => void
  /** Called with each tool call, as one line. */
  onAction?: (text: string) => void
  signal: AbortSignal
}

export interface AgentTurn {
  /**
   * `stopped` by the task's signal or `mayRequest`; `hostStopping` when dsh shuts down or reloads;
   * `sessionLost` when there is no stored session to resume.
   */
  end: 'finished' | 'stopped' | 'truncated' | 'providerFailed' | 'hostStopping' | 'sessionLost'
  message: string
  /** With `providerFailed`. */
  failure?: ProviderFailure
}

export interface Agents {
  /** Runs one turn of a child agent, and resolves once the agent has been disposed of. */
  run(task: AgentTask): Promise<AgentTurn>
}

export interface Models {
  providers(): string[]
  /** The thinking efforts that a model supports, weakest first. */
  efforts(route: Route): Promise<string[]>
  /** The effort of a request that names none, if the provider says. */
  defaultEffort(route: Route): Promise<string | undefined>
  /** The price that the host has for a model, if any. */
  price(route: Route): Price | undefined
  /** One request with no tools. A provider's failure is returned in `error`, not thrown. */
  complete(route: Route, prompt: string, signal: AbortSignal): Promise<Completion>
}

export interface Completion {
  text: string
  usage?: Usage
  error?: string
}

/** A root session, for the length of one turn. */
export interface Conversation {
  caller(): Caller
  /** Estimates the context's size in constant time. The estimate may be too high. */
  estimate(): Load
  /** Measures the whole context. `exchanges` is empty if this host cannot compact. */
  read(): { load: Load; exchanges: Exchange[] }
  /** Replaces `old` with `text`. Rejects, and changes nothing, unless the text is smaller. */
  replace(old: Exchange[], text: string, signal: AbortSignal): Promise<void>
  /** Like `replace`, but the text is the host's own summary followed by `appendix`. */
  summarize(
    old: Exchange[],
    appendix: string,
    onUsage: (usage: Usage) => void,
    signal: AbortSignal,
  ): Promise<void>
  /** Adds a message to the executor's next request, and keeps the turn open for it. */
  tell(text: string): void
  /** Shows a warning to the user. The model does not see it. */
  warn(text: string): void
}

export interface Confined {
  argv: string[]
  /** Set if the sandbox gives the command an empty temporary folder here, and hides the host's. */
  tempFolder?: string
  /** Whether a failed command's stderr reads like the sandbox denying it something. */
  wasDenied: (stderr: string) => boolean
  /** Whether the sandbox could not start the command at all. */
  failedToStart: (exitCode: number, stderr: string) => boolean
}

export interface Sandbox {
  confine(
    argv: string[],
    mode: Exclude<SandboxMode, 'danger-full-access'>,
    writableRoot: string,
  ): Confined | Promise<Confined>
}

export interface Ports {
  agents: Agents
  models: Models
  sandbox: Sandbox
  /** A credential, by the name of its variable. */
  secret: (name: string) => Promise<string | undefined>
}
