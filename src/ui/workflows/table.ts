import type { Kind, Run } from '../page/run.ts'
import { arena } from './arena/workflow.tsx'
import { compare } from './compare/workflow.tsx'
import type { WorkflowViews } from './contract.ts'
import { research } from './research/workflow.tsx'

/** Every kind of run, in the order that the page offers them. */
export const workflows: Record<Kind, WorkflowViews<Run>> = { arena, research, compare }

export const kinds = Object.keys(workflows) as Kind[]
