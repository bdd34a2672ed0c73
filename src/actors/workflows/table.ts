import { msg } from '../../machines/base/message.ts'
import { TroupeError } from '../base/errors.ts'
import type { RunSpec } from '../runtime/run-spec.ts'
import type { Workflow } from './contract.ts'

/** Every kind of run. Each is loaded when it is first needed, so that none of them slows dsh's boot. */
const workflows = {
  research: async () => (await import('./research/workflow.ts')).research,
  arena: async () => (await import('./arena/workflow.ts')).arena,
  compare: async () => (await import('./compare/workflow.ts')).compare,
}

export type Kind = keyof typeof workflows
export type Details = ReturnType<Awaited<ReturnType<(typeof workflows)[Kind]>>['details']>
export type AnyWorkflow = Workflow<unknown, RunSpec, Details>

export const kinds = Object.keys(workflows) as Kind[]

/** `kind` may come from a database that a newer Troupe has written to. */
export async function loadWorkflow(kind: string): Promise<AnyWorkflow> {
  const known = kinds.find((one) => one === kind)
  if (known !== undefined) return workflows[known]()
  throw new TroupeError(
    msg`This Troupe does not know runs of the kind "${kind}".`,
    msg`Update dsh-troupe in this profile.`,
  )
}
