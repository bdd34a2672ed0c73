import type { Details, Kind } from '../../actors/workflows/table.ts'
import { arenaTool } from './arena/tool.ts'
import { compareTool } from './compare/tool.ts'
import type { HostWorkflow, RunTool } from './contract.ts'
import { autoresearchTool } from './research/tool.ts'

/** Every kind of run. Its tool is registered at boot, and the rest is loaded when it is first needed. */
export const hostWorkflows = {
  research: { tool: autoresearchTool, load: async () => (await import('./research/workflow.ts')).research },
  arena: { tool: arenaTool, load: async () => (await import('./arena/workflow.ts')).arena },
  compare: { tool: compareTool, load: async () => (await import('./compare/workflow.ts')).compare },
} satisfies Record<Kind, { tool: RunTool; load: () => Promise<HostWorkflow<Details>> }>

type Loaded = Awaited<ReturnType<(typeof hostWorkflows)[Kind]['load']>>
type Intersection<Union> = (Union extends unknown ? (one: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never

/** Every kind's methods of the page's API, as one object. */
export type WorkflowHandlers = Intersection<Loaded['handlers']>

export function loadHostWorkflow(kind: Kind): Promise<HostWorkflow<Details>> {
  return hostWorkflows[kind].load()
}
