// What the verbs share that go on with an earlier run.
import { Option, type Command } from 'commander'
import type { Troupe } from '../../actors/runs/troupe.ts'
import type { Terminal } from './terminal.ts'

export interface WaitOptions {
  wait?: true
  json?: true
}

export function withWaitOptions(verb: Command, { shell }: Terminal): Command {
  if (shell === undefined) return verb
  return verb
    .option('--wait', 'follow it to its end, and start a dsh if none is running')
    .addOption(new Option('--json', 'wait, and print the run as JSON at the end').implies({ wait: true }))
}

export async function carryOn(
  { shell, resume, print }: Terminal,
  troupe: Troupe,
  id: string,
  options: WaitOptions,
): Promise<void> {
  if (options.wait && shell) await shell.wait(id, { json: options.json, resumes: true })
  else print(await resume(troupe, id))
}

/** Troupe with the config that has the run's evaluator, if a config that can be read does. */
export async function openFor({ open, openWith }: Terminal, id: string): Promise<Troupe> {
  const opened = await open()
  const report = await opened.catalog.storedReport(id)
  return ('evaluator' in report && (await openWith?.(report.evaluator).catch(() => undefined))) || opened
}
