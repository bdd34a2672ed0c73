import { execa } from 'execa'
import { environmentForGit } from '../process/environment.ts'
import type { GitSettings } from '../workspace/git.ts'
import { ok, problem, type Finding } from './finding.ts'

export async function checkGit({ executable, timeoutMs }: GitSettings): Promise<Finding> {
  const options = { env: environmentForGit(), extendEnv: false, timeout: timeoutMs, reject: false } as const
  const { stdout } = await execa(executable, ['--version'], options)
  const [version, major, minor] = /(\d+)\.(\d+)\S*/.exec(stdout) ?? []
  if (Number(major) > 2 || (Number(major) === 2 && Number(minor) >= 38))
    return ok('git', `"${executable}" is ${version}.`)
  return problem(
    'git',
    `Troupe needs git 2.38 or later, and "${executable}" ${version ? `is ${version}` : 'did not run'}.`,
    'Install a newer git, or name one in research.gitExecutable and arena.gitExecutable.',
  )
}
