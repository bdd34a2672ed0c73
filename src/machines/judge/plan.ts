import { msg, type Message } from '../base/message.ts'
import type { Ask, Plan, Ruling } from './questions.ts'

const change =
  /\b(?:add|implement|write|create|build|refactor|rename|remove|change|update|make|fix|migrate|delete|replace|move|port|convert|resolve|optimi[sz]e|upgrade)\b|实现|添加|修改|重构|修复|删除|替换|优化/i

/** In order: the first that matches gives the tag. */
const signs: [Plan['tag'], RegExp][] = [
  ['review', /^\W*(?:please )?(?:review|audit|proofread)\b|\bcode review\b|审查|评审/i],
  [
    'planning',
    /^\W*(?:please )?(?:plan|design|propose|outline|compare|how (?:should|would|could))\b|方案|规划/i,
  ],
  [
    'debugging',
    /\b(?:fix|bug|debug|fail(?:s|ed|ing|ure)?|crash\w*|broken|traceback|regression)\b|修复|报错|失败/i,
  ],
  ['implementation', change],
  [
    'retrieval',
    /^\W*(?:please )?(?:where|what|which|who|find|list|show|search|print|read|look)\b|在哪|查找|列出/i,
  ],
]

const hardFault =
  /\b(?:race condition|deadlock\w*|flaky|intermittent\w*|memory leak|think (?:hard|carefully))\b|死锁|竞态/i

export function planFor({ request, previous }: Ask<'plan'>): Ruling<'plan'> {
  const tag = signs.find(([, sign]) => sign.test(request))?.[0]
  // A request such as "go on" keeps the previous plan: a change of effort can invalidate the prompt cache.
  if (tag === undefined && previous !== null)
    return { answer: previous, why: msg`The request names no new kind of work.` }

  const ruling = (thinking: Plan['thinking'], why: Message): Ruling<'plan'> => ({
    answer: { tag: tag ?? 'implementation', thinking },
    why,
  })
  if (hardFault.test(request))
    return ruling('always', msg`The request names a fault that is hard to reason about.`)
  if (tag === 'planning' || tag === 'review') return ruling('always', msg`The reasoning is the work.`)
  if (tag === 'retrieval') return ruling('off', msg`The request only looks something up.`)
  return ruling('decision_points', msg`Most steps of such work are routine.`)
}

export function asksForChange(request: string): boolean {
  return change.test(request)
}
