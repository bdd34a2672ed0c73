import type { Context } from '@deepseek-ai/cordis'
import type { CredentialRef } from '@deepseek-ai/dsh-credentials'
import type { Ports } from '../../actors/base/ports.ts'
import { serviceFor } from '../compat/services.ts'

/** Some hosts have no credentials service. Where there is one, it reads the environment too. */
export function dshSecrets(ctx: Context): Ports['secret'] {
  return async (name) => {
    const stored = await serviceFor(ctx, 'stored keys')?.resolve(name as CredentialRef)
    return (stored?.value ?? process.env[name])?.trim() || undefined
  }
}
