#!/usr/bin/env node
import { dirname } from 'node:path'
import { createInterface } from 'node:readline/promises'
import { dataFolderPath } from '../../actors/base/data-folder.ts'
import { hasCode } from '../../actors/base/errors.ts'
import type { Ports } from '../../actors/base/ports.ts'
import { readHostRecords } from '../../actors/runs/doctor/host-record.ts'
import { Troupe } from '../../actors/runs/troupe.ts'
import { english, inEnglish } from '../../machines/base/message.ts'
import { checkConfigs, settingsWith } from './profile-config.ts'
import { runVerb } from './verbs.ts'

/** The CLI only stops runs and tries evaluators on the person's own code, which needs no model and no sandbox. */
function needsDsh(): never {
  throw new Error('Only a running dsh can do this.')
}
const ports: Ports = {
  agents: { run: needsDsh },
  models: { providers: needsDsh, efforts: needsDsh, defaultEffort: needsDsh, complete: needsDsh },
  sandbox: { confine: needsDsh },
  secret: needsDsh,
}

// `dsh plugin exec` runs this in the profile's folder, and leaves the shell's own in PWD.
const cwd = process.env.PWD ?? process.cwd()
const dataPath = dataFolderPath(process.env.DSH_HOME, cwd)
let troupe: Troupe | undefined

async function openWith(evaluatorId: string): Promise<Troupe> {
  const settings = settingsWith(evaluatorId, dirname(dataPath))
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
    open: () =>
      (troupe ??= new Troupe({ dataPath, settings: checkConfigs(dirname(dataPath)).settings, ports })),
    openWith,
    confirm: process.stdin.isTTY && process.stdout.isTTY ? confirm : undefined,
    resume({ controls }, id) {
      controls.queueResume(id)
      return `Run ${id} is queued. A dsh with the web profile takes it at once, or when it next starts.\nIn a headless dsh, ask the agent to resume it.`
    },
    async check(evaluatorId) {
      const interrupt = new AbortController()
      process.once('SIGINT', () => interrupt.abort())
      const report = await (
        await openWith(evaluatorId)
      ).check(evaluatorId, { cwd, rights: { sandboxMode: 'danger-full-access' } }, interrupt.signal)
      return {
        ...inEnglish(report),
        notes: [
          ...report.notes.map(english),
          "It ran outside dsh's sandbox. `/troupe check` tries it inside.",
        ],
      }
    },
    installation: () => ({
      dataPath,
      cwd,
      hosts: readHostRecords(dataPath),
      ...checkConfigs(dirname(dataPath)),
    }),
    print: (text) => process.stdout.write(`${text}\n`),
    printPatch: (patch) => process.stdout.write(patch),
    printError: (text) => process.stderr.write(`${text}\n`),
  },
  () => process.argv.slice(2),
)
await troupe?.close()
