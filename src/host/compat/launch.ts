// How the CLI starts a dsh of its own, for one run.
import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'

/** Names the run. A dsh that has it exits when its stdin closes, so it never outlives its CLI. */
export const onlyRunVariable = 'DSH_TROUPE_ONLY_RUN'

/** dsh links itself into its home at each boot, so this also finds one that is run through npx. */
export function dshCommand(home: string): [string, ...string[]] {
  const linked = join(home, 'profiles', 'node_modules', '@deepseek-ai', 'dsh', 'lib', 'bin.js')
  return existsSync(linked) ? [process.execPath, linked] : ['dsh']
}

export function bootArguments(profileFolder: string, withPage: boolean): string[] {
  const patch = join(profileFolder, 'node_modules', 'dsh-troupe', 'cli.patch.yml')
  const app = withPage ? ['--no-open', '--host', '127.0.0.1', '--port', '0'] : ['--patch', patch]
  return ['--profile', basename(profileFolder), ...app]
}

/** Another plugin, or a newer dsh, may have rows that cannot do without the web server. */
export function needsPage(output: string): boolean {
  return /waiting for services?: .*\b(web[A-Z]\w+|connection|clientModules|directoryPicker|apiProxy)/.test(
    output,
  )
}
