// A variable such as CARGO_TARGET_DIR would make every worktree build into one folder, and run another's binary.
import { isAbsolute, join } from 'node:path'

/** Where a worktree builds instead. */
export const ownBuildFolder = '.troupe-build'

const namesBuildFolder = new RegExp(
  `^(${[
    'CARGO_(BUILD_)?(TARGET|BUILD)_DIR',
    '(BUILD|OBJ|OUT|TARGET)_?DIR',
    'MIX_BUILD_(PATH|ROOT)',
    'MAKEOBJDIRPREFIX',
    'KBUILD_OUTPUT',
    '(DUNE_BUILD|ZIG_LOCAL_CACHE|TOX_WORK|TORCH_EXTENSIONS|NUMBA_CACHE)_DIR',
  ].join('|')})$`,
)

/** The variables that name a build folder which all worktrees would share. */
export function sharedBuildVariables(environment: NodeJS.ProcessEnv): string[] {
  return Object.entries(environment)
    .filter(
      ([name, value = '']) => namesBuildFolder.test(name) && (isAbsolute(value) || value.startsWith('..')),
    )
    .map(([name]) => name)
}

export function buildVariablesFor(worktree: string, environment: NodeJS.ProcessEnv): Record<string, string> {
  return Object.fromEntries(
    sharedBuildVariables(environment).map((name) => [name, join(worktree, ownBuildFolder, name)]),
  )
}
