#!/usr/bin/env node
import { existsSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { createInterface } from 'node:readline/promises'
import { dataFolderPath } from '../../actors/base/data-folder.ts'
import { hasCode } from '../../actors/base/errors.ts'
import type { Ports } from '../../actors/base/ports.ts'
import { readHostRecords } from '../../actors/runs/doctor/host-record.ts'
import { Troupe } from '../../actors/runs/troupe.ts'
import { inEnglish } from '../../machines/base/message.ts'
import { checkConfigs, settingsWith } from './profile-config.ts'
import { runVerb } from './verbs.ts'

/** The CLI itself only stops runs and tries evaluators on the person's own code, which needs no model and no sandbox. */
function needsDsh(): never {
  throw new Error('Only a running dsh can do this.')
}
const ports: Ports = {
  agents: { run: needsDsh },
  models: {
    providers: needsDsh,
    efforts: needsDsh,
    defaultEffort: needsDsh,
    price: () => undefined,
    complete: needsDsh,
  },
  sandbox: { confine: needsDsh },
  secret: needsDsh,
}

// `dsh plugin exec` runs this in the profile's folder, and leaves the shell's own in PWD. Elsewhere PWD may be stale.
const isInProfile = basename(dirname(process.cwd())) === 'profiles' && existsSync('cordis.patch.yml')
const cwd = (isInProfile && process.env.PWD) || process.cwd()
const dataPath = dataFolderPath(process.env.DSH_HOME, cwd)
const home = dirname(dataPath)
let troupe: Troupe | undefined

const open = (): Troupe => (troupe ??= new Troupe({ dataPath, settings: checkConfigs(home).settings, ports }))
const shellRuns = () => import('./shell/shell-runs.ts')

async function openWith(evaluatorId: string): Promise<Troupe> {
  const settings = settingsWith(evaluatorId, home)
  await troupe?.close()
  return (troupe = new Troupe({ dataPath, settings, ports }))
}

async function confirm(question: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await lines.question(`${question} [y/N] `).finally(() => lines.close())
  return /^y(es)?$/i.test(answer.trim())
}

// As in `troupe diff | head`.
process.stdout.on('error', (error) => {
  if (!hasCode(error, 'EPIPE')) throw error
})

process.exitCode = await runVerb(
  {
    name: 'troupe',
    here: {},
    shell: {
      cwd,
      confirm: process.stdin.isTTY ? confirm : undefined,
      wait: async (id, options) => (await shellRuns()).wait({ home, cwd, troupe: open() }, id, options),
    },
    start: async (...asked) => (await shellRuns()).startAndWait({ home, cwd, troupe: open() }, ...asked),
    open,
    openWith,
    confirm: process.stdin.isTTY && process.stdout.isTTY ? confirm : undefined,
    resume({ controls }, id) {
      controls.queueResume(id)
      return `Run ${id} is queued. A dsh with the web profile takes it at once, or when it next starts.\nTo carry it on from here: troupe resume ${id} --wait`
    },
    async check(evaluatorId, options) {
      const opened = options.sandbox || options.run ? open() : await openWith(evaluatorId)
      return inEnglish(await (await shellRuns()).check({ home, cwd, troupe: opened }, evaluatorId, options))
    },
    installation: () => ({
      dataPath,
      cwd,
      hosts: readHostRecords(dataPath),
      ...checkConfigs(home),
    }),
    print: (text) => process.stdout.write(`${text}\n`),
    printPatch: (patch) => process.stdout.write(patch),
    printError: (text) => process.stderr.write(`${text}\n`),
  },
  () => process.argv.slice(2),
)
await troupe?.close()
