import type { Context } from '@deepseek-ai/cordis'
import type { CredentialProvider, CredentialRef } from '@deepseek-ai/dsh-credentials'
import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { editableSchema, pageKeyName } from '../../actors/store/preferences.ts'
import { handler } from './handler.ts'

const setting = z.strictObject({ name: editableSchema.keyof() })
const keyRef = pageKeyName as CredentialRef

function credentialsOf(ctx: Context): CredentialProvider {
  const credentials = ctx.get('credentials')
  if (credentials !== undefined) return credentials
  throw new TroupeError(
    'This dsh has no store for credentials.',
    'Give the key as turn.apiKey in the config, or as JEV_API_KEY.',
  )
}

export const settingHandlers = {
  /** Of the key, only where it comes from. */
  settings: handler(z.strictObject({}), async (_, { troupe: { preferences } }) => {
    const keys = await preferences.storedKeys()
    const { apiKey: _key, recordFile: _file, ...values } = preferences.settings.turn
    return {
      values,
      edited: Object.keys(preferences.edits()),
      key: preferences.usableKey(keys).source,
      hasPageKey: keys.page !== undefined,
    }
  }),

  edit: handler(setting.extend({ value: z.unknown() }), ({ name, value }, { troupe }) =>
    troupe.preferences.edit(name, value),
  ),

  reset: handler(setting, ({ name }, { troupe }) => troupe.preferences.reset(name)),

  /** `endpoint` is the one that the person saw when they typed the key. */
  setKey: handler(
    z.strictObject({
      key: z
        .string()
        .trim()
        .regex(/^[!-~]+$/, 'A key has no spaces, and only ASCII characters.'),
      endpoint: z.string(),
    }),
    async ({ key, endpoint }, { ctx, troupe: { preferences } }) => {
      preferences.bindKey(null)
      await credentialsOf(ctx).set(keyRef, key)
      preferences.bindKey(endpoint)
    },
  ),

  resetKey: handler(z.strictObject({}), (_, { ctx }) => credentialsOf(ctx).unset(keyRef)),
}
