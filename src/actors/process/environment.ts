/** Marks every process that Troupe starts, and so its descendants. dsh marks an agent's with DSH_SESSION_ID. */
export const markerVariable = 'DSH_TROUPE_OWNER'
export const markerVariables = [markerVariable, 'DSH_SESSION_ID']

const secretName = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL|^DSH_/i
const gitSettingsThatStay = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)$/

/** The host's environment, less the variables that would point git at another repository or index. */
export function environmentForGit(): Record<string, string | undefined> {
  return only(process.env, (name) => !name.startsWith('GIT_') || gitSettingsThatStay.test(name))
}

/** For a command that runs a model's code. */
export function environmentWithoutSecrets(): Record<string, string | undefined> {
  return only(environmentForGit(), (name) => !secretName.test(name))
}

function only(variables: NodeJS.ProcessEnv, keep: (name: string) => boolean): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => keep(name)))
}
