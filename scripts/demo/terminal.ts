import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { execa } from 'execa'
import { openDataFolder } from '../../src/actors/base/data-folder.ts'
import { openStore } from '../../src/actors/store/store.ts'
import { dsh, installedCli } from '../harness/dsh.ts'
import type { Stage } from './demo.ts'

/** Runs the demo in a headless dsh, and prints its progress and result. Returns the exit code. */
export async function inTerminal({ demo, request, home, repository, model }: Stage): Promise<number> {
  const store = openStore(openDataFolder(join(home, 'troupe')).database)
  const prompt = `Call the ${demo.tool} tool once with these arguments, and report its result: ${JSON.stringify({ ...request, mode: 'foreground' })}`
  const host = dsh(['--profile', 'headless', prompt], { home, cwd: repository, model })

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

  if (run === undefined) {
    console.error(`No run was started. dsh said:\n${(await host).all}`)
    return 1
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
  return run.status === 'completed' ? 0 : 1
}
