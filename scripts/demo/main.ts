// `pnpm start [research|arena] [--terminal]`: the examples, in a real dsh. All that it makes goes in .demo.
import { cp, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { configure, install, pack, projectRoot } from '../harness/dsh.ts'
import { createRepository } from '../harness/repository.ts'
import { call, say, startScriptedModel, type Script } from '../harness/scripted-model.ts'
import { arenaDemo } from './arena.ts'
import { inBrowser } from './browser.ts'
import { researchDemo } from './research.ts'
import { inTerminal } from './terminal.ts'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  allowNegative: true,
  options: {
    terminal: { type: 'boolean', default: false },
    open: { type: 'boolean', default: true },
    folder: { type: 'string', default: projectRoot },
    tarball: { type: 'string' },
  },
})
const demo = [researchDemo, arenaDemo].find(({ kind }) => kind === (positionals[0] ?? 'research'))
if (demo === undefined) {
  console.error(`There is no demo "${positionals[0]}". Name research or arena.`)
  process.exit(2)
}
const folder = resolve(options.folder, '.demo')
const [home, repository] = [join(folder, 'home'), join(folder, demo.example)]

const hasRealModel = Boolean(process.env.DEEPSEEK_API_KEY)
const request = demo.request(hasRealModel)
const script: Script = (asked) => {
  if (asked.isChild) return demo.standIn(asked)
  if (asked.step > 0)
    return say(
      'I am a scripted stand-in, and that is all that I can do. Set DEEPSEEK_API_KEY for a real model.',
    )
  return call(demo.tool, { ...request, mode: 'foreground' })
}
const standIn = hasRealModel ? undefined : await startScriptedModel(script)
console.log(
  hasRealModel
    ? 'DEEPSEEK_API_KEY is set, so this uses your model, at your cost.'
    : 'DEEPSEEK_API_KEY is not set, so a scripted stand-in on loopback plays the model, with fixed edits.\n' +
        'dsh, git and the measurements are real.',
)

console.log(`\nInstalling the plugin into a fresh dsh home in ${folder} ...\n`)
const profile = options.terminal ? 'headless' : 'web'
await rm(folder, { recursive: true, force: true })
await install(home, profile, options.tarball ?? (await pack(folder)))
await configure(home, profile, demo.config(hasRealModel))
await cp(join(projectRoot, 'examples', demo.example), repository, { recursive: true })
createRepository(repository, {})

const stage = { demo, request, home, repository, model: standIn?.url ?? 'own' }
process.exitCode = await (options.terminal ? inTerminal(stage) : inBrowser(stage, options.open))
standIn?.close()
