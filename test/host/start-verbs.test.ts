import { expect, test } from 'vitest'
import { runVerb } from '../../src/host/cli/verbs.ts'

async function typed(...argv: string[]) {
  const [started, errors]: [unknown[], string[]] = [[], []]
  const terminal = {
    name: 'troupe',
    shell: {},
    start: async (...asked: unknown[]) => void started.push(...asked),
    printError: (text: string) => errors.push(text),
  }
  return { exitCode: await runVerb(terminal as any, () => argv), started, error: errors.join('\n') }
}

test.each([
  ['research Faster --edit src', 'give --run <command> or --evaluator <id>'],
  ['research Faster --run a', "required option '--edit"],
  ['research Faster --edit src --run a --evaluator b', 'cannot be used with'],
  ['research Faster --edit src --run a --minimize x --maximize y', 'cannot be used with'],
  ['research Faster --edit src --evaluator b --minimize x', '--minimize needs --run'],
  ['research Faster --edit src --run a --metric-file out.json', '--metric-file needs --minimize'],
  ['research Faster --edit src --run a;b', 'without a shell'],
  ['research Faster --edit src --run a --gate b|c', 'without a shell'],
  ['arena Fix --effort high', '--effort needs --model'],
  ['compare toy', "missing required argument 'base'"],
  ['compare --run a toy main HEAD', 'only the base and the candidate'],
  ['check toy --run a', 'not both'],
])('`%s` is a wrong command line', async (line, cause) => {
  expect(await typed(...line.split(' '))).toEqual({
    exitCode: 2,
    started: [],
    error: expect.stringContaining(cause),
  })
})

test('with --run, the first argument of compare is its base', async () => {
  const { started } = await typed('compare', '--run', 'node b.js', 'main', 'HEAD', '--json')
  expect(started).toMatchObject([
    'compare',
    { base: 'main', candidate: 'HEAD' },
    { run: 'node b.js', json: true },
  ])
})
