import { msg } from '../../machines/base/message.ts'
import { present } from '../../machines/base/present.ts'
import { planSchema, type Candidate, type Judge } from '../../machines/judge/questions.ts'
import { clip, listSome } from '../base/text.ts'
import { chanceOf, choiceOf, meanOf, noul, percent, type AskJev } from './jev-answers.ts'
import { judgeRelevance } from './jev-relevance.ts'

const textChars = 4000

const tags = {
  implementation: 'Adding or changing behaviour',
  debugging: 'Finding and repairing a failure',
  review: 'Judging existing work',
  retrieval: 'Looking something up',
  planning: 'Deciding what to do, without doing it',
}
const policies = {
  decision_points: 'Mostly routine steps, with a few hard choices',
  off: 'Mechanical throughout',
  always: 'Subtle at every step',
}
const workLevels = {
  'The work is done, and only the answer is left': 2,
  'A last small change and a test run': 8,
  'The cause is known, and the change is still to make': 20,
  'The cause or the design is still unknown': 50,
  'Several separate parts have not been started': 120,
}
const qualityLevels = [
  'The later work shows it wrong',
  'The later work bears out some of it',
  'The later work bears it out',
]

/** Jev is asked only to classify text. Any arithmetic on its answers is done here. */
export function jevJudge(ask: AskJev): Judge {
  return {
    async plan({ request }) {
      const answers = await ask({
        state: { request: clip(request, textChars) },
        questions: {
          tag: { type: 'choice', instructions: 'What kind of work does `request` ask for?', criteria: tags },
          thinking: {
            type: 'choice',
            instructions: 'How hard is the work in `request`?',
            criteria: policies,
          },
        },
      })
      const tag = choiceOf(answers.tag, planSchema.shape.tag.options)
      const thinking = choiceOf(answers.thinking, planSchema.shape.thinking.options)
      return {
        answer: { tag: tag.choice, thinking: thinking.choice },
        why: msg`Jev gives the tag ${percent(tag.chance)} and the policy ${percent(thinking.chance)}.`,
      }
    },

    relevance: (question) => judgeRelevance(ask, question),

    async remainingWork({ request, evidence }) {
      const instructions = 'Given `progress`, how much of `request` remains?'
      const { remaining } = await ask({
        state: { request: clip(request, textChars), progress: clip(evidence, textChars) },
        questions: { remaining: { type: 'score', instructions, criteria: Object.keys(workLevels) } },
      })
      const answer = Math.round(meanOf(remaining, Object.values(workLevels)))
      return { answer, why: msg`Jev expects about ${answer} more requests.` }
    },

    async delegation({ request, proposal, earlier, changed }) {
      const answers = await ask({
        state: {
          request: clip(request, textChars),
          job: clip(proposal.prompt, textChars),
          earlier_jobs: earlier.slice(-4).map((prompt) => clip(prompt, 500)),
          files_being_changed: clip(listSome(changed, 30), 2000),
        },
        questions: {
          useful: noul(
            'Is `job` a new and sizeable part of `request`?',
            'It takes several steps, and no earlier job covers it',
            'It is one step, a repeat, or beside the point',
          ),
          separate: noul(
            'Can `job` be done while someone else edits `files_being_changed`?',
            'It only reads, or edits other files',
            'It edits those files, or must wait for them',
          ),
        },
      })
      const [useful, separate] = [chanceOf(answers.useful), chanceOf(answers.separate)]
      return {
        answer: Math.min(useful, separate) >= 0.5 ? null : msg`Do the job yourself.`,
        why: msg`Jev finds the job ${percent(useful)} likely to be worth a child, and ${percent(separate)} likely to be independent.`,
      }
    },

    async route({ role, job, candidates }) {
      const described = ({ model, weight, usd }: Candidate): string =>
        `${model}, with a record of ${percent(weight)} as ${role}, at ${usd === null ? 'an unknown price' : `$${usd} a million tokens`}`
      const names = candidates.map(({ model }) => model)
      const criteria = Object.fromEntries(
        candidates.map((candidate) => [candidate.model, described(candidate)]),
      )
      const answers = await ask({
        state: { role, job: clip(job, textChars) },
        questions: {
          model: { type: 'choice', instructions: 'Which model suits `job`, as `role`?', criteria },
        },
      })
      const { choice, chance } = choiceOf(answers.model, names)
      return {
        answer: present(candidates[names.indexOf(choice)]),
        why: msg`Jev gives it ${percent(chance)}.`,
      }
    },

    async assessment({ report, later }) {
      const runs = later.tests
        .slice(-10)
        .map(({ key, outcome, failing }) => clip(`${key}: ${outcome} ${failing.join(', ')}`, 400))
      const state = {
        report: clip(report, textChars),
        later: { edited: clip(listSome(later.edited, 30), 2000), runs },
      }
      const checkable = noul(
        'Does `report` make a specific claim about a file or a test that appears in `later`?',
        'It names that file or test, and says what is wrong or what to change',
        'It is general, or nothing that it names was edited or run',
      )
      const chance = chanceOf((await ask({ state, questions: { checkable } })).checkable)
      if (chance < 0.5)
        return { answer: null, why: msg`Jev finds it ${percent(chance)} likely that a claim can be checked.` }
      const instructions = 'What does `later` show about the specific claims in `report`?'
      const { quality } = await ask({
        state,
        questions: { quality: { type: 'score', instructions, criteria: qualityLevels } },
      })
      const answer = meanOf(quality, [0, 0.5, 1])
      return { answer, why: msg`Jev checked its claims, and rates them ${percent(answer)}.` }
    },
  }
}
