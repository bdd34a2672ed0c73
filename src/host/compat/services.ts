// The optional dsh services that Troupe uses. A service counts as present only if it has every method that
// Troupe calls.
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-presets'
import type {} from '@deepseek-ai/dsh-commands'
import type {} from '@deepseek-ai/dsh-credentials'
import type {} from '@deepseek-ai/dsh-jobs'
import type {} from '@deepseek-ai/dsh-sandbox'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type { Session } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-token-meter'
import type {} from '@deepseek-ai/dsh-tools'
import type {} from '@deepseek-ai/dsh-user-approval'
import { TroupeError } from '../../actors/base/errors.ts'
import { msg, type Message } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import { optionalService } from './profile.ts'

interface Services extends Context {
  messageFeedback: { list(request: { sessionId: string }): Promise<unknown> }
  workingDirectory: { get(session: Session): string }
}

interface Need {
  service: keyof Services & string
  methods: string[]
  /** Completes "Without it, …". */
  loss: Message
  /**
   * Which hosts have the service. If this is set, a missing service is normal, and only a missing method is a
   * fault.
   */
  onlyIn?: string
}

export const needs = {
  'slash command': {
    service: 'commands',
    methods: ['register'],
    loss: msg`there is no /troupe, though the troupe CLI works`,
  },
  'background jobs': {
    service: 'jobs',
    methods: ['start', 'attachController'],
    loss: msg`a tool waits for the run that it starts`,
  },
  'context size': {
    service: 'tokenMeter',
    methods: ['measure', 'estimateMessage'],
    loss: msg`the context is left to dsh`,
  },
  'confined commands': {
    service: 'sandbox',
    methods: ['confine'],
    loss: msg`evaluators and checks run only with workspace.sandbox set to false`,
  },
  'session rights': {
    service: 'sandboxPolicy',
    methods: ['resolve'],
    loss: msg`sessions count as unconfined if dsh has no policy, and as read-only if its policy cannot be read`,
  },
  'child agents': {
    service: 'agents',
    methods: ['create'],
    loss: msg`there are no proposers, contestants or reviewers`,
  },
  'resumed agents': {
    service: 'agents',
    methods: ['resume'],
    loss: msg`an interrupted contestant gets a new session`,
  },
  'tool limits': {
    service: 'tools',
    methods: ['restrict', 'get'],
    loss: msg`no child is started, because it would have every tool`,
  },
  'thinking effort': {
    service: 'llm',
    methods: ['resolveModelInfo'],
    loss: msg`the effort is never raised, and a run cannot name one`,
  },
  'provider list': {
    service: 'llm',
    methods: ['listProviders'],
    loss: msg`no route can be checked, so none can be picked for a run or a helper`,
  },
  advisor: { service: 'llm', methods: ['stream'], loss: msg`the advisor cannot be asked` },
  'approval prompt': {
    service: 'approval',
    methods: ['request'],
    loss: msg`a troupe.yml or a drafted evaluator is approved only in a terminal or the page`,
    onlyIn: 'profiles that can ask a person',
  },
  'stored keys': {
    service: 'credentials',
    methods: ['resolve'],
    loss: msg`Jev's key is read from the config and the environment`,
    onlyIn: 'profiles with a credentials store',
  },
  presets: {
    service: 'agentPresets',
    methods: ['mount', 'composedPreset'],
    loss: msg`children have only the profile's own tools`,
    onlyIn: 'the web profile',
  },
  thumbs: {
    service: 'messageFeedback',
    methods: ['list'],
    loss: msg`the ledger learns from reports alone`,
    onlyIn: 'the web profile',
  },
  'moved sessions': {
    service: 'workingDirectory',
    methods: ['get'],
    loss: msg`a session works in the folder that it began in`,
    onlyIn: 'newer hosts',
  },
} as const satisfies Record<string, Need>

export type FeatureName = keyof typeof needs
export type ServiceFor<Name extends FeatureName> = Services[(typeof needs)[Name]['service']]

/** What the host lacks for a feature, as `service` or `service.method`. */
export function lackOf(ctx: Context, name: FeatureName): string | undefined {
  const { service, methods } = needs[name]
  const found = optionalService<Record<string, unknown>>(ctx, service)
  if (found === undefined) return service
  const method = methods.find((one) => typeof found[one] !== 'function')
  return method && `${service}.${method}`
}

export function serviceFor<Name extends FeatureName>(ctx: Context, name: Name): ServiceFor<Name> | undefined {
  return lackOf(ctx, name) === undefined ? optionalService(ctx, needs[name].service) : undefined
}

export function requireService<Name extends FeatureName>(ctx: Context, name: Name): ServiceFor<Name> {
  const service = serviceFor(ctx, name)
  if (service !== undefined) return service
  throw new TroupeError(explainLack(ctx, name), remedyFor(ctx, name))
}

export function explainLack(ctx: Context, name: FeatureName): Message {
  return msg`This dsh has no ${present(lackOf(ctx, name))}. Without it, ${needs[name].loss}.`
}

export const updateRemedy = msg`Update dsh-troupe, or use a dsh that its docs/reference/hosts.md lists.`

export function remedyFor(ctx: Context, name: FeatureName): Message {
  const { service } = needs[name]
  return lackOf(ctx, name) === service
    ? msg`Enable the row that provides ${service} in the profile's cordis.patch.yml.`
    : updateRemedy
}
