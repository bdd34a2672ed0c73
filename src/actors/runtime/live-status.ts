// What an actor's command or agent is doing now. It is a file among the run's logs, so that any process can read it.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'

const liveStatusSchema = z.object({
  command: z.object({ step: z.string(), since: z.number(), output: z.string() }).nullable().default(null),
  /** The Slurm job that runs the command. Its id and node are null until Slurm has given them. */
  job: z
    .object({
      id: z.string().nullable(),
      node: z.string().nullable(),
      state: z.string(),
      reason: z.string().nullable(),
    })
    .nullable()
    .default(null),
  agent: z
    .object({
      /** Its time at work so far. */
      ms: z.number(),
      /** Its latest tool calls, oldest first. */
      actions: z.array(z.object({ at: z.number(), text: z.string() })),
    })
    .nullable()
    .default(null),
})
export type LiveStatus = z.infer<typeof liveStatusSchema>

/** A command that ends sooner costs no write. */
const writeEveryMs = 500
const suffix = '.live'

/** Keeps the actor's file up to date until `work` settles. */
export async function withLiveStatus<Result>(
  logs: string,
  actor: string,
  read: () => Partial<LiveStatus>,
  work: Promise<Result>,
): Promise<Result> {
  const [path, draft] = [join(logs, actor + suffix), join(logs, `${actor}.next${suffix}`)]
  let written = ''
  function write(): void {
    const json = JSON.stringify(read())
    if (json === written) return
    mkdirSync(logs, { recursive: true })
    writeFileSync(draft, json)
    renameSync(draft, path)
    written = json
  }
  const timer = setInterval(() => ignoringFaults(write), writeEveryMs).unref()
  try {
    return await work
  } finally {
    clearInterval(timer)
    if (written !== '') ignoringFaults(() => rmSync(path))
  }
}

export function readLiveStatus(logs: string, actor: string): LiveStatus {
  const read = (): LiveStatus =>
    liveStatusSchema.parse(JSON.parse(readFileSync(join(logs, actor + suffix), 'utf8')))
  return ignoringFaults(read) ?? { command: null, job: null, agent: null }
}

/** Removes what a killed host left. */
export function clearLiveStatus(logs: string): void {
  ignoringFaults(() => {
    for (const name of readdirSync(logs)) if (name.endsWith(suffix)) rmSync(join(logs, name))
  })
}

/** No work depends on these files, so a full disk or a missing file must not stop any. */
function ignoringFaults<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
