import * as z from 'zod'
import { msg, verbatim, type Message } from '../../machines/base/message.ts'
import { TroupeError } from '../base/errors.ts'
import type { Ports } from '../base/ports.ts'
import { InvalidInput, problemsIn } from '../base/problems.ts'
import { registrationSchema, type Registration } from '../config/evaluator.ts'
import { refuseSandboxVariables } from '../config/sandbox-variables.ts'
import type { Settings } from '../config/settings.ts'
import { turnSettingsSchema, type TurnSettings } from '../config/turn.ts'
import type { Store } from './store.ts'

/**
 * The settings that the web page may edit: not the API key, which is kept in dsh's credentials, nor a path
 * that Troupe writes to.
 */
export const editableSchema = turnSettingsSchema.omit({ apiKey: true, recordFile: true })
export type Editable = keyof z.infer<typeof editableSchema>

/**
 * The name under which the page stores its key. It differs from JEV_API_KEY, so that the user's own key is
 * never overwritten.
 */
export const pageKeyName = 'TROUPE_JEV_API_KEY'
const ownKeyName = 'JEV_API_KEY'

export interface StoredKeys {
  page: string | undefined
  config: string | undefined
}

export interface UsableKey {
  key: string | undefined
  /** `withheld`: there is a key, but it was given for another endpoint. */
  source: 'page' | 'config' | 'withheld' | 'none'
}

/** The config, with the web page's edits on top. */
export class Preferences {
  /** Its sections are read afresh each time, so an edit applies in every dsh with no restart. */
  readonly settings: Settings
  readonly config: Settings
  readonly #store: Store
  readonly #secret: Ports['secret']

  constructor(store: Store, config: Settings, secret: Ports['secret']) {
    const turn = (): TurnSettings => ({ ...config.turn, ...this.edits() })
    const registrations = (): Registration[] => [
      ...config.research.evaluatorRegistrations,
      ...this.evaluators(),
    ]
    this.#store = store
    this.#secret = secret
    this.config = config
    this.settings = {
      ...config,
      get turn() {
        return turn()
      },
      get research() {
        return { ...config.research, evaluatorRegistrations: registrations() }
      },
    }
  }

  /** They are read through their schemas, because version 0.1.0 stored `Off` as a model's name. */
  edits(): Partial<TurnSettings> {
    const schemas: Partial<Record<string, z.ZodType>> = editableSchema.shape
    const stored = Object.entries(this.#store.overrides.under('turn'))
    return Object.fromEntries(
      stored.map(([name, value]) => [name, schemas[name]?.safeParse(value).data ?? value]),
    )
  }

  /** `check` may refuse the settings that would result, by throwing. */
  edit(name: Editable, value: unknown, check?: (settings: TurnSettings) => void): void {
    const parsed = accepted(editableSchema.shape[name], value, verbatim(name), name)
    check?.({ ...this.settings.turn, [name]: parsed })
    this.#store.overrides.set('turn', name, parsed)
  }

  reset(name: Editable, check?: (settings: TurnSettings) => void): void {
    check?.({ ...this.settings.turn, [name]: this.config.turn[name] })
    this.#store.overrides.delete('turn', name)
  }

  /** The evaluators registered in the web page, except any whose id the config now defines. */
  evaluators(): Registration[] {
    const stored = Object.values(this.#store.overrides.under('evaluator')).map((one) =>
      registrationSchema.parse(one),
    )
    return stored.filter(({ id }) => !this.#isConfigured(id))
  }

  register(given: unknown): Registration {
    const registration: Registration = {
      ...accepted(registrationSchema.superRefine(refuseSandboxVariables), given, msg`The evaluator`),
      sandbox: 'always',
    }
    if (this.#isConfigured(registration.id))
      throw new TroupeError(
        msg`The config file has an evaluator "${registration.id}".`,
        msg`Give this one another id.`,
      )
    this.#store.overrides.set('evaluator', registration.id, registration)
    return registration
  }

  unregister(id: string): void {
    this.#store.overrides.delete('evaluator', id)
  }

  /** Records the one endpoint to which the page's key may be sent. With null, it is sent nowhere. */
  bindKey(endpoint: string | null): void {
    this.#store.overrides.set('key', 'endpoint', endpoint)
  }

  /** Jev's refusals of the key or the endpoint before this call no longer count. */
  noteJevChange(): void {
    this.#store.overrides.set('key', 'changedAt', Date.now())
  }

  /** Why Jev was given up in the latest task that asked it, with the key and the endpoint of today. */
  jevStopped(): string | null {
    return this.#store.tasks.latestJevStop(Number(this.#store.overrides.under('key').changedAt ?? 0))
  }

  async storedKeys(): Promise<StoredKeys> {
    return {
      page: await this.#secret(pageKeyName),
      config: this.config.turn.apiKey ?? (await this.#secret(ownKeyName)),
    }
  }

  /**
   * A key is sent only to its own endpoint: the page's key to the one bound to it, and the config's key to
   * the config's.
   */
  usableKey({ page, config }: StoredKeys): UsableKey {
    const { jevEndpoint } = this.settings.turn
    if (page !== undefined && this.#store.overrides.under('key').endpoint === jevEndpoint)
      return { key: page, source: 'page' }
    if (config !== undefined && this.config.turn.jevEndpoint === jevEndpoint)
      return { key: config, source: 'config' }
    return { key: undefined, source: (page ?? config) === undefined ? 'none' : 'withheld' }
  }

  #isConfigured(id: string): boolean {
    return this.config.research.evaluatorRegistrations.some((one) => one.id === id)
  }
}

function accepted<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  name: Message,
  ...path: string[]
): z.output<Schema> {
  const { data, error } = schema.nonoptional().safeParse(value, { reportInput: true })
  if (error === undefined) return data as z.output<Schema>
  throw new InvalidInput(
    msg`${name} was refused:\n${z.prettifyError(error)}`,
    msg`Nothing was changed.`,
    problemsIn(error, ...path),
  )
}
