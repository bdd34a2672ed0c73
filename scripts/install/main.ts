// Builds Troupe, and installs or upgrades it in the person's dsh.
import { createHash } from 'node:crypto'
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join, sep } from 'node:path'
import { Command } from 'commander'
import { execa } from 'execa'
import { dataFolderPath } from '../../src/actors/base/data-folder.ts'
import { repeated } from '../../src/host/cli/option-values.ts'
import { dshCommand } from '../../src/host/compat/launch.ts'
import { quote } from '../../src/machines/shell/quote.ts'
import { pack, projectRoot } from '../harness/dsh.ts'

const { profile: named, tarball: given } = new Command('install-plugin')
  .option('--profile <name>', 'by default, each that has Troupe, or else web', repeated)
  .option('--tarball <file>', 'install this build, and make none')
  .parse()
  .opts<{ profile?: string[]; tarball?: string }>()

const data = dataFolderPath(process.env.DSH_HOME, process.env.INIT_CWD ?? process.cwd())
const home = dirname(data)
const installed = globSync('profiles/*/node_modules/dsh-troupe/package.json', { cwd: home })
const profiles =
  named ?? (installed.length > 0 ? installed.map((path) => path.split(sep)[1] ?? '').sort() : ['web'])

/** The profile goes on naming this file. Its name has its digest, because pnpm keeps the old code for a name that it knows. */
async function keptTarball(): Promise<string> {
  const folder = join(data, 'packages')
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const bytes = readFileSync(given ?? (await pack(folder)))
  rmSync(join(folder, 'dsh-troupe.tgz'), { force: true })
  const path = join(folder, `dsh-troupe-${createHash('sha256').update(bytes).digest('hex').slice(0, 12)}.tgz`)
  writeFileSync(path, bytes)
  return path
}

/** The person's dsh and pnpm come first. This project's own stand in if they have none. */
function personsPath(): string {
  const isLent = (folder: string): boolean =>
    folder.startsWith(projectRoot + sep) || folder.includes(`${sep}_npx${sep}`)
  return (process.env.PATH ?? '')
    .split(delimiter)
    .toSorted((a, b) => +isLent(a) - +isLent(b))
    .join(delimiter)
}

console.log('Building Troupe…')
const tarball = await keptTarball()
const [dsh, ...dshArguments] = dshCommand(home)
for (const profile of profiles) {
  console.log(`Installing it in the profile ${profile} of ${home}…`)
  // The second command links dsh into its home, where the CLI finds it.
  for (const args of [
    ['plugin', '--profile', profile, 'add', tarball],
    ['--profile', profile, '--dump-config'],
  ]) {
    const env = { DSH_HOME: home, PATH: personsPath() }
    const { failed, all, shortMessage } = await execa(dsh, [...dshArguments, ...args], {
      env,
      all: true,
      reject: false,
    })
    if (!failed) continue
    console.error(`${all}\n${shortMessage}\nFix what dsh reports, and run this again.`)
    process.exit(1)
  }
}

const bin = join(home, 'profiles', profiles[0] ?? '', 'node_modules', '.bin')
console.log(`
Troupe is installed. Restart any dsh that is running.
To get the troupe command, add this line to your shell's profile:

  export PATH=${quote(bin)}:"$PATH"`)
