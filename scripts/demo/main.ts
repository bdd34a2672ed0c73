// `pnpm start [research|arena]`: a run on an example, in a real dsh. All that it makes goes in .demo.
import { cp, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { execa } from 'execa'
import { openDataFolder } from '../../src/actors/data-folder.ts'
import { openStore } from '../../src/actors/store/store.ts'
import { configure, dsh, install, installedCli, pack, projectRoot } from '../../test/support/dsh.ts'
import { createRepository } from '../../test/support/repository.ts'
import { call, say, startScriptedModel, type Script } from '../../test/support/scripted-model.ts'
import { arenaDemo } from './arena.ts'
import { researchDemo } from './research.ts'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { folder: { type: 'string', default: projectRoot }, tarball: { type: 'string' } },
})
const demo = { research: researchDemo, arena: arenaDemo }[positionals[0] ?? 'research']
if (demo === undefined) {
  console.error(`There is no demo "${positionals[0]}". Name research or arena.`)
  process.exit(2)
}
const folder = resolve(options.folder, '.demo')
const [home, repository] = [join(folder, 'home'), join(folder, demo.example)]

const hasRealModel = Boolean(process.env.DEEPSEEK_API_KEY)
const request = { ...demo.request(hasRealModel), mode: 'foreground' }
const script: Script = (asked) =>
  asked.isChild ? demo.standIn(asked) : asked.step === 0 ? call(demo.tool, request) : say('Done.')
const model = hasRealModel ? undefined : await startScriptedModel(script)
console.log(
  hasRealModel
    ? 'DEEPSEEK_API_KEY is set, so this uses your model, at your cost.'
    : 'DEEPSEEK_API_KEY is not set, so a scripted stand-in on loopback plays the model, with fixed edits.\n' +
        'dsh, git and the measurements are real.',
)

console.log(`\nInstalling the plugin into a fresh dsh home in ${folder} ...\n`)
await rm(folder, { recursive: true, force: true })
await install(home, 'headless', options.tarball ?? (await pack(folder)))
await configure(home, 'headless', demo.config)
await cp(join(projectRoot, 'examples', demo.example), repository, { recursive: true })
createRepository(repository, {})

const store = openStore(openDataFolder(join(home, 'troupe')).database)
const prompt = `Call the ${demo.tool} tool once with these arguments, and report its result: ${JSON.stringify(request)}`
const host = dsh(['--profile', 'headless', prompt], { home, cwd: repository, model: model?.url ?? 'own' })

let cursor = 0
for (let hasExited = false; !hasExited;) {
  hasExited = await Promise.race([host.then(() => true), sleep(200, false)])
  for (const { seq, text } of store.events.after(store.runs.newestFirst()[0]?.id ?? '', cursor)) {
    console.log(text)
    cursor = seq
  }
}
const [run] = store.runs.newestFirst()
store.db.close()
model?.close()

if (run === undefined) {
  console.error(`No run was started. dsh said:\n${(await host).all}`)
  process.exit(1)
}
const cli = installedCli(home, 'headless')
for (const verb of ['show', 'diff']) {
  console.log(`\n$ troupe ${verb} ${run.id}`)
  await execa(process.execPath, [cli, verb, run.id], {
    env: { DSH_HOME: home },
    stdio: 'inherit',
    reject: false,
  })
}
console.log(
  `\nTo apply it to ${repository}:\n  DSH_HOME="${home}" "${process.execPath}" "${cli}" apply ${run.id}`,
)
process.exitCode = run.status === 'completed' ? 0 : 1
