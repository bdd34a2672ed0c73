import { joined, msg, type Message } from '../base/message.ts'
import { completed, failed, type Ending } from '../lifecycle/ending.ts'
import { explainFinding, problemBehind, type Verification } from '../measuring/verification.ts'

export type CompareVerdict = 'improved' | 'worse' | 'noGainShown'

export function verdictOf({ finding }: Verification): CompareVerdict {
  return finding === 'better' ? 'improved' : finding === 'worse' ? 'worse' : 'noGainShown'
}

/** A comparison fails if a side gave nothing to compare. */
export function endingOf(verification: Verification): Ending {
  const reason = explainFinding(verification, 'candidate')
  const problem = problemBehind(verification)
  return problem !== null && verification.pairs === 0
    ? cannotCompare(joined([reason, problem]))
    : completed(reason)
}

export function cannotCompare(reason: Message): Ending {
  return failed(reason, msg`Fix the cause, then compare again.`)
}
