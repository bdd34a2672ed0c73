import { counted } from '../base/amounts.ts'
import { msg } from '../base/message.ts'
import { assessClaims } from './claims.ts'
import { weighDelegation } from './delegation.ts'
import { planFor } from './plan.ts'
import type { Judge } from './questions.ts'
import { pickRoute } from './route.ts'

/** Deterministic, and needs no network. */
export const localJudge = {
  plan: planFor,
  relevance: () => ({ answer: null, why: msg`The pieces are ranked by the selector's own rules.` }),
  // With nothing else known, a task is as likely to be in its first half as in its second.
  remainingWork: ({ requestsSoFar }) => ({
    answer: requestsSoFar,
    why: msg`The task has taken ${counted(requestsSoFar, 'request')}, so as many again are expected.`,
  }),
  delegation: weighDelegation,
  route: pickRoute,
  assessment: assessClaims,
} satisfies Judge
