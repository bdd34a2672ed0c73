import { msg } from '../base/message.ts'
import { namesFile } from './names.ts'
import { asksForChange } from './plan.ts'
import type { Ask, Ruling } from './questions.ts'

const singleStep = /^(?:please )?(?:read|cat|open|show|print|run)\s+(?:the file\s+)?(?:`[^`]+`|\S+)\.?$/i
const leansOnConversation =
  /\bas (?:we )?(?:discussed|mentioned|agreed) (?:above|earlier|before)\b|\bas (?:we )?discussed\b|\bthe (?:plan|error|bug|code) above\b/i
const forbidsChange = /\b(?:do not|don't|never|without) (?:edit|chang|modif|writ)|\bread-only\b/i

export function weighDelegation({ proposal, earlier, changed }: Ask<'delegation'>): Ruling<'delegation'> {
  const prompt = proposal.prompt.trim()
  const plainly = (text: string): string => text.toLowerCase().replaceAll(/\s+/g, ' ').trim()
  if (earlier.some((other) => plainly(other) === plainly(prompt)))
    return {
      why: msg`A child was already given this job.`,
      answer: msg`Use that child's report, or do the job yourself.`,
    }
  if (singleStep.test(prompt))
    return { why: msg`The job is one tool call.`, answer: msg`Make that call yourself.` }
  if (!proposal.inherits && leansOnConversation.test(prompt)) {
    return {
      why: msg`The prompt refers to this conversation, which the child cannot see.`,
      answer: msg`Put what the child needs into the prompt, or do the job yourself.`,
    }
  }
  const shared = changed.find((path) => namesFile(prompt, path))
  if (shared !== undefined && asksForChange(prompt) && !forbidsChange.test(prompt)) {
    return {
      why: msg`The child would edit ${shared}, which you are changing.`,
      answer: msg`Make that change yourself, or ask the child only to read and report.`,
    }
  }
  return { answer: null, why: msg`The job is new, has several steps, and stands by itself.` }
}
