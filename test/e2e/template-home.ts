// The home that is installed once, and from which each test's home is made.
import { cpSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { dsh, install, webUrlOf, type Profile } from '../../scripts/harness/dsh.ts'
import { say, startScriptedModel } from '../../scripts/harness/scripted-model.ts'

export const webArgs = (port = 0) => `--profile web --no-open --host 127.0.0.1 --port ${port}`.split(' ')

/** Each profile is booted once, so that the compile cache is full even for a test that kills its dsh. */
export async function makeTemplateHome(home: string, tarball: string) {
  const model = await startScriptedModel(() => say('Hello.'))
  const options = { home, cwd: home, model: model.url }
  try {
    await Promise.all([install(home, 'headless', tarball), install(home, 'web', tarball)])
    const { failed, all } = await dsh(['--profile', 'headless', 'Hello.'], options)
    if (failed) throw new Error(`dsh does not run with the plugin installed:\n${all}`)
    const host = dsh(webArgs(), options)
    await webUrlOf(host)
    host.kill('SIGTERM')
    await host
  } finally {
    model.close()
  }
}

/** The plugin is linked: it is 24 MB, and the compile cache knows a file by its path. */
export function copyProfile(template: string, home: string, profile: Profile) {
  const [from, to] = [join(template, 'profiles', profile), join(home, 'profiles', profile)]
  const plugin = join('node_modules', 'dsh-troupe')
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, filter: (path) => path !== join(from, plugin) })
  symlinkSync(join(from, plugin), join(to, plugin))
}
