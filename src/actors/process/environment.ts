/**
 * Set on every process that Troupe starts, and inherited by its descendants. dsh sets DSH_SESSION_ID on an
 * agent's processes in the same way.
 */
export const markerVariable = 'DSH_TROUPE_OWNER'
export const markerVariables = [markerVariable, 'DSH_SESSION_ID']

const secretName = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL|^DSH_/i
const gitSettingsThatStay = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)$/

/** The host's environment, less the variables that would point git at another repository or index. */
export function environmentForGit(): Record<string, string | undefined> {
  return only(process.env, (name) => !name.startsWith('GIT_') || gitSettingsThatStay.test(name))
}

/** For a command that runs a model's code. */
export function environmentWithoutSecrets(): Record<string, string> {
  return only(environmentForGit(), (name) => !secretName.test(name)) as Record<string, string>
}

/** The values to redact from remote requests. Short values are skipped, since they are flags and counts. */
export function secretsInEnvironment(): string[] {
  const variables = only(process.env, (name) => secretName.test(name) && !name.startsWith('DSH_'))
  return Object.values(variables).filter((value): value is string => value !== undefined && value.length >= 8)
}

function only(variables: NodeJS.ProcessEnv, keep: (name: string) => boolean): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => keep(name)))
}
