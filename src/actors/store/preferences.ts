import * as z from 'zod'
import { TroupeError } from '../base/errors.ts'
import type { Ports } from '../base/ports.ts'
import { registrationSchema, type Registration } from '../config/evaluator.ts'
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

  edits(): Partial<TurnSettings> {
    return this.#store.overrides.under('turn')
  }

  edit(name: Editable, value: unknown): void {
    this.#store.overrides.set('turn', name, accepted(editableSchema.shape[name], value, name))
  }

  reset(name: Editable): void {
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
      ...accepted(registrationSchema, given, 'The evaluator'),
      sandbox: 'always',
    }
    if (this.#isConfigured(registration.id))
      throw new TroupeError(
        `The config file has an evaluator "${registration.id}".`,
        'Give this one another id.',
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

function accepted<Schema extends z.ZodType>(schema: Schema, value: unknown, name: string): z.output<Schema> {
  const { data, error } = schema.nonoptional().safeParse(value)
  if (error === undefined) return data as z.output<Schema>
  throw new TroupeError(`${name} was refused:\n${z.prettifyError(error)}`, 'Nothing was changed.')
}
