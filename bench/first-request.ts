// The size of a proposer's first request in a real dsh, and how much of it a provider's prefix cache could hold.
import { join } from 'node:path'
import { createRepository } from '../scripts/harness/repository.ts'
import { attemptOf, call, say, textOf, type ModelRequest } from '../scripts/harness/scripted-model.ts'
import { candidate, toyFiles, toyRegistration, toyRequest } from '../scripts/harness/toy.ts'
import { prepareBench, runResearch } from './support.ts'

/** dsh's own estimate. */
const charsPerToken = 4
const attempts = 10

/** In the order in which DeepSeek reads it: the system prompt, the tools, and then the messages. */
function wholeText({ body: { messages, tools } }: ModelRequest): string {
  const [system, ...others] = messages.map(textOf)
  return [system, JSON.stringify(tools), ...others].join('\n')
}

function sharedChars(texts: string[]): number {
  const [first = ''] = texts
  let chars = 0
  while (chars < first.length && texts.every((text) => text[chars] === first[chars])) chars++
  return chars
}

using bench = await prepareBench()
const rows = []
for (const parallel of [1, 3]) {
  const texts: string[] = []
  await runResearch(bench, {
    root: createRepository(join(bench.folder, `repo-${parallel}`), toyFiles),
    config: { evaluatorRegistrations: [toyRegistration] },
    request: { ...toyRequest, max_experiments: attempts, parallel },
    proposer(request) {
      const number = attemptOf(request)
      if (request.step === 0) texts[number - 1] = wholeText(request)
      const edit = [
        call('read', { file_path: 'candidate.json' }),
        call('write', { file_path: 'candidate.json', content: candidate(10 - number / 10) }),
      ]
      return edit[request.step] ?? say('Move the value a little closer\n\nThe distance falls as it nears 3.')
    },
  })
  const shared = sharedChars(texts)
  for (const number of [1, attempts]) {
    const { length } = texts[number - 1] ?? ''
    rows.push({
      parallel,
      attempt: number,
      tokens: Math.ceil(length / charsPerToken),
      'shared with all attempts': `${Math.round((100 * shared) / length)}%`,
    })
  }
}
console.table(rows)
