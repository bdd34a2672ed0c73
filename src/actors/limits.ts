import { z } from 'zod'
import type { RunSpec } from './run-spec.ts'
import { millisecondsSchema, positiveSchema } from './setting-types.ts'

/** The config keys that every kind of run has, each in its own section. */
export const limitSettings = {
  maxAgentRequests: positiveSchema.default(60),
  maxAgentTokens: positiveSchema.default(4_000_000),
  maxAgentMs: millisecondsSchema.default(1_200_000),
  maxRunRequests: positiveSchema.default(3000),
  maxRunTokens: positiveSchema.default(100_000_000),
  maxRunMs: millisecondsSchema.default(86_400_000),
  terminationGraceMs: z.int().min(0).max(600_000).default(5000),
  maxStdoutBytes: positiveSchema.default(1_048_576),
  maxStderrBytes: positiveSchema.default(1_048_576),
  gitExecutable: z.string().min(1).default('git'),
  gitTimeoutMs: millisecondsSchema.default(900_000),
  maxResultChars: positiveSchema.default(16_384),
  autoResume: z.boolean().default(true),
}
export type LimitSettings = z.infer<z.ZodObject<typeof limitSettings>>

export function limitsOf(settings: LimitSettings): Pick<RunSpec, 'ceilings' | 'commands'> {
  const { terminationGraceMs: graceMs, maxStdoutBytes, maxStderrBytes } = settings
  return {
    ceilings: {
      agent: {
        requests: settings.maxAgentRequests,
        tokens: settings.maxAgentTokens,
        ms: settings.maxAgentMs,
      },
      run: { requests: settings.maxRunRequests, tokens: settings.maxRunTokens, ms: settings.maxRunMs },
    },
    commands: { graceMs, maxStdoutBytes, maxStderrBytes },
  }
}

export function gitSettingsOf({
  gitExecutable,
  gitTimeoutMs,
}: LimitSettings): RunSpec['workspace']['repository']['git'] {
  return { executable: gitExecutable, timeoutMs: gitTimeoutMs }
}
