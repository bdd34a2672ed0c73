// What a task's evidence is made of.
import * as z from 'zod'
import { statementsOf } from '../shell/commands.ts'
import { mayWrite } from '../shell/writes.ts'
import { jobsAfter, jobSchema, testShownBy, type Jobs } from './jobs.ts'
import type { CallStep, ToolCall } from './step.ts'
import { testRunOf } from './test-runs.ts'

const factSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('request') }),
  z.object({ kind: z.literal('read'), path: z.string(), range: z.string() }),
  /** A search, a command other than a test run, or any other call. */
  z.object({ kind: z.literal('call'), call: z.string(), mayWrite: z.boolean() }),
  z.object({ kind: z.literal('edit'), path: z.string() }),
  /** A comparison of the working tree found this change, however it was made. */
  z.object({ kind: z.literal('changed'), path: z.string(), digest: z.string() }),
  z.object({
    kind: z.literal('test'),
    key: z.string(),
    outcome: z.enum(['passed', 'failed', 'unknown']),
    failing: z.array(z.string()),
    /** The end of a failure's output. */
    excerpt: z.string(),
    /** This is the result of a run that began in an earlier step, and is no further run. */
    isLate: z.boolean().optional(),
  }),
  jobSchema.extend({ kind: z.literal('job') }),
  z.object({
    kind: z.literal('report'),
    role: z.enum(['reviewer', 'advisor', 'worker']),
    model: z.string(),
    text: z.string(),
  }),
])
export type Fact = z.infer<typeof factSchema>
export type TestFact = Extract<Fact, { kind: 'test' }>
export type Helper = Extract<Fact, { kind: 'report' }>['role']

const excerptChars = 6000
const callChars = 300

const readOnlyTools = new Set(
  `read_image recall todo_write job_list job_output job_kill list_agents skill web_search web_fetch
   ask_user_question exit_plan_mode get_goal create_goal update_goal interrupt_agent report structured_output
   troupe_runs autoresearch arena compare draft_evaluator`.split(/\s+/),
)

/** A tool that we do not know is assumed to write. */
export function callMayWrite(call: ToolCall): boolean {
  if (call.tool === 'bash') return mayWrite(call.command)
  return call.tool === 'other' ? !readOnlyTools.has(call.name) : pathsWrittenBy(call) !== undefined
}

/** Undefined unless the call is to a tool that edits the files that it names. */
export function pathsWrittenBy(call: ToolCall): string[] | undefined {
  if (call.tool === 'patch') return call.paths
  return call.tool === 'edit' || call.tool === 'write' ? [call.path] : undefined
}

/** `jobs` are those that earlier steps started. */
export function factsOf(step: CallStep, jobs: Jobs = new Map()): Fact[] {
  const { call, output, isError } = step
  // A patch that fails half way is not rolled back.
  if (isError) return call.tool === 'patch' ? [callFact(`patch ${call.paths.join(' ')}`, true)] : []
  const changedJobs = jobsAfter(step, jobs)
  const run = testShownBy(step, jobs)
  const facts = run && call.tool === 'bash' && !writesBesidesTesting(call.command) ? [] : callFacts(call)
  if (run !== undefined) {
    const whole = (step.job && changedJobs.at(-1)?.output) ?? output
    const excerpt = run.outcome === 'failed' ? whole.slice(-excerptChars) : ''
    facts.push({ kind: 'test', ...run, excerpt, ...(call.tool !== 'bash' && { isLate: true }) })
  }
  return [...facts, ...changedJobs.map((job): Fact => ({ ...job, kind: 'job' }))]
}

function callFacts(call: ToolCall): Fact[] {
  switch (call.tool) {
    case 'read':
      return [{ kind: 'read', path: call.path, range: `${call.start ?? ''}-${call.end ?? ''}` }]
    case 'edit':
    case 'write':
      return [{ kind: 'edit', path: call.path }]
    case 'patch':
      return call.paths.map((path) => ({ kind: 'edit', path }))
    case 'search':
      return [callFact(`search ${call.query} ${call.path ?? ''}`, false)]
    case 'other':
      return [callFact(`${call.name} ${call.raw}`, callMayWrite(call))]
    case 'bash':
      return [callFact(call.command, callMayWrite(call))]
  }
}

function callFact(call: string, writes: boolean): Fact {
  const shortened =
    call.length <= callChars ? call : `${call.slice(0, callChars)}… (${call.length} characters)`
  return { kind: 'call', call: shortened.trim(), mayWrite: writes }
}

/** As in `sed -i s/a/b/ x.py && pytest`. */
function writesBesidesTesting(command: string): boolean {
  const [first = ''] = statementsOf(command).filter((part) => !/^\s*cd\s/.test(part))
  return testRunOf(first, '', 0) === undefined && mayWrite(first)
}
