import type { Context } from '@deepseek-ai/cordis'
import type { CredentialProvider, CredentialRef } from '@deepseek-ai/dsh-credentials'
import * as z from 'zod'
import { TroupeError } from '../../actors/base/errors.ts'
import { refusal } from '../../actors/base/problems.ts'
import type { TurnSettings } from '../../actors/config/turn.ts'
import { editableSchema, pageKeyName, type Editable } from '../../actors/store/preferences.ts'
import { requireNoNewProblem, settingProblems } from '../../actors/turn/setting-problems.ts'
import { msg } from '../../machines/base/message.ts'
import { modelOffer } from './model-offer.ts'
import { handler, type HandlerContext } from './handler.ts'

const setting = z.strictObject({ name: editableSchema.keyof() })
const keyRef = pageKeyName as CredentialRef

function credentialsOf(ctx: Context): CredentialProvider {
  const credentials = ctx.get('credentials')
  if (credentials !== undefined) return credentials
  throw new TroupeError(
    msg`This dsh has no store for credentials.`,
    msg`Give the key as turn.apiKey in the config, or as JEV_API_KEY.`,
  )
}

/** `change` is given the check to make before it stores anything. */
async function changeSetting(
  name: Editable,
  { ctx, troupe: { preferences } }: HandlerContext,
  change: (check: (settings: TurnSettings) => void) => void,
): Promise<void> {
  const offer = await modelOffer(ctx)
  const before = settingProblems(preferences.settings.turn, offer)
  change((settings) => requireNoNewProblem(name, before, settingProblems(settings, offer)))
  if (name === 'jevEndpoint' || name === 'jevModel') preferences.noteJevChange()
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
      jevStopped: preferences.jevStopped(),
    }
  }),

  edit: handler(setting.extend({ value: z.unknown() }), ({ name, value }, context) =>
    changeSetting(name, context, (check) => context.troupe.preferences.edit(name, value, check)),
  ),

  reset: handler(setting, ({ name }, context) =>
    changeSetting(name, context, (check) => context.troupe.preferences.reset(name, check)),
  ),

  /** `endpoint` is the one that the person saw when they typed the key. */
  setKey: handler(
    z.strictObject({
      key: z
        .string()
        .trim()
        .refine((key) => /^[!-~]+$/.test(key), refusal(msg`A key has no spaces, and only ASCII characters.`)),
      endpoint: z.string(),
    }),
    async ({ key, endpoint }, { ctx, troupe: { preferences } }) => {
      preferences.bindKey(null)
      await credentialsOf(ctx).set(keyRef, key)
      preferences.bindKey(endpoint)
      preferences.noteJevChange()
    },
  ),

  resetKey: handler(z.strictObject({}), async (_, { ctx, troupe }) => {
    await credentialsOf(ctx).unset(keyRef)
    troupe.preferences.noteJevChange()
  }),
}
