// How a command ended, from the lines that dsh adds to its output. Newer hosts move a command that outlasts its
// timeout to the background, where older ones end it.
import * as z from 'zod'
import type { CallStep } from '../../machines/session/step.ts'

export type CommandStatus = Pick<CallStep, 'exitCode' | 'isCutShort' | 'job'>

const detached = z.object({ run_in_background: z.literal(true) })
const jobRead = z.object({ job_id: z.string() })

/** Only the end is read, because the command's own output may hold anything. */
const endingOf = (output: string): string => output.slice(-400).trimEnd()

/** dsh adds nothing to the output of a command that exited with 0. */
export function shellStatus(args: unknown, output: string): CommandStatus {
  const ending = endingOf(output)
  if (/^\[(?:timed out|killed by|stopped:)[^\n]*]/m.test(ending)) return { isCutShort: true }
  const code = /\[exit code: (-?\d+)]$/.exec(ending)?.[1]
  if (code !== undefined) return { exitCode: Number(code) }
  const line = detached.safeParse(args).success ? ending : /^\[still running after .*/m.exec(ending)?.[0]
  if (line === undefined) return { exitCode: 0 }
  return { job: { id: /background job ([^\s;\]]+)/.exec(line)?.[1] ?? '', isOver: false } }
}

/** Of a call to `job_output`. */
export function jobStatus(args: unknown, output: string): CommandStatus {
  const id = jobRead.safeParse(args).data?.job_id
  const [, status, detail = ''] = /\[status: (\w+)([^\n]*)]$/.exec(endingOf(output)) ?? []
  if (id === undefined || status === undefined) return {}
  if (status === 'running' || status === 'stopping') return { job: { id, isOver: false } }
  const job = { id, isOver: true }
  const code = status === 'killed' ? undefined : /exit code: (-?\d+)/.exec(detail)?.[1]
  return code === undefined ? { job, isCutShort: true } : { job, exitCode: Number(code) }
}
