import { expect, test } from 'vitest'
import { program } from '../../src/host/cli/verbs.ts'
import { wordsOf } from '../../src/host/cli/words.ts'
import { patchText } from '../../src/host/render/patch.ts'

const requests: [string, object][] = []
const ignore = () => {}
async function start(kind: string, request: object) {
  requests.push([kind, request])
  return ''
}
const verbs = () => program({ name: '/troupe', start, print: ignore, printError: ignore } as any)
const root = await verbs()

async function requestFor(line: string) {
  const fresh = await verbs()
  await fresh.parseAsync(wordsOf(line, fresh), { from: 'user' })
  return requests.at(-1)!
}

test.each([
  [` show don't a(b) && it's "fine"`, ['show', "don't", 'a(b)', '&&', "it's", 'fine']],
  [`-c 'pytest -k "a b"' --check="npm test"`, ['-c', 'pytest -k "a b"', '--check=npm test']],
  ['arena 修复 -c “两个 词”', ['arena', '-c', '两个 词', '--', '修复']],
  [
    'arena -m a Make -c default to "1",\n- add --json and --help -m b --check="npm test"',
    [
      'arena',
      '-m',
      'a',
      '-m',
      'b',
      '--check=npm test',
      '--',
      'Make -c default to "1",\n- add --json and --help',
    ],
  ],
  ['arena "Support python -m foo" -m a', ['arena', '-m', 'a', '--', 'Support python -m foo']],
  ['arena --help', ['arena', '--help']],
  ['arena -m a', ['arena', '-m', 'a']],
])('reads %s', (line, words) => {
  expect(wordsOf(line, root)).toEqual(words)
})

test('a patch that is cut short says so', () => {
  expect(patchText(Buffer.from('+one\n+two\n+three\n'), 12)).toMatch(
    /^\+one\n\+two\n\[Cut short: the patch has 17 bytes/,
  )
})

test('guidance is taken as it was typed', () => {
  expect(wordsOf('guide r-1 Try  "-O3", not -O2', root)).toEqual([
    'guide',
    '--',
    'r-1',
    'Try  "-O3", not -O2',
  ])
})

test("`research` takes the tool's arguments as options, around an objective in prose", async () => {
  const line = `research --evaluator speed Don't use -O3 (yet) --edit src --edit "lib/**" --attempts=4 --target -1.5 -m a@p --max-usd $2`
  expect(await requestFor(line)).toEqual([
    'research',
    {
      objective: "Don't use -O3 (yet)",
      run_tag: expect.stringMatching(/^run-\d{10}$/),
      evaluator_id: 'speed',
      mutable_globs: ['src', 'lib/**'],
      max_experiments: 4,
      target: -1.5,
      models: [{ model: 'a', provider: 'p' }],
      max_usd: 2,
    },
  ])
  await expect(requestFor('research Go faster --edit src')).rejects.toThrow('--evaluator <id>')
})
