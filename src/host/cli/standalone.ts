// The `troupe` command, which works on the data folder with no dsh of its own.
import { dirname } from 'node:path'
import type { Writable } from 'node:stream'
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

export interface Surroundings {
  dataPath: string
  cwd: string
  /** Absent if nobody can type an answer. */
  confirm?: (question: string) => Promise<boolean>
  /** Whether a person reads stdout, and not a pipe. */
  isWatched?: boolean
  stdout: Writable
  stderr: Writable
}

const shellRuns = () => import('./shell/shell-runs.ts')

/** Returns the exit code. */
export async function runStandalone(
  args: string[],
  { dataPath, cwd, confirm, isWatched, stdout, stderr }: Surroundings,
): Promise<number> {
  const home = dirname(dataPath)
  let troupe: Troupe | undefined

  const open = (): Troupe =>
    (troupe ??= new Troupe({ dataPath, settings: checkConfigs(home).settings, ports }))

  async function openWith(evaluatorId: string): Promise<Troupe> {
    const settings = settingsWith(evaluatorId, home)
    await troupe?.close()
    return (troupe = new Troupe({ dataPath, settings, ports }))
  }

  const exitCode = await runVerb(
    {
      name: 'troupe',
      here: {},
      shell: {
        cwd,
        confirm,
        wait: async (id, options) => (await shellRuns()).wait({ home, cwd, troupe: open() }, id, options),
      },
      start: async (...asked) => (await shellRuns()).startAndWait({ home, cwd, troupe: open() }, ...asked),
      open,
      openWith,
      confirm: isWatched ? confirm : undefined,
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
      print: (text) => stdout.write(`${text}\n`),
      printPatch: (patch) => stdout.write(patch),
      printError: (text) => stderr.write(`${text}\n`),
    },
    () => args,
  )
  await troupe?.close()
  return exitCode
}
