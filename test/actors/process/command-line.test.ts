import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { commandLineSchema, showCommand } from '../../../src/actors/base/command-line.ts'
import { Tail } from '../../../src/actors/process/tail.ts'

test.each([
  ['  npm   test ', ['npm', 'test']],
  [`pytest -k "a and b" 'c > d' --x=""`, ['pytest', '-k', 'a and b', 'c > d', '--x=']],
  ['node --test test/*.js', ['node', '--test', 'test/*.js']],
  [`sh -c 'echo $HOME && true'`, ['sh', '-c', 'echo $HOME && true']],
  ['python 测试.py', ['python', '测试.py']],
])('splits %s', (line, argv) => {
  expect(commandLineSchema.parse(line)).toEqual(argv)
})

test.each(['a && b', 'a | b', 'a; b', 'a > out', 'a &', 'a $(b)', 'a $HOME', 'a `b`', 'a\nb', 'CI=1 a'])(
  'refuses %s, with a hint',
  (line) => {
    expect(() => commandLineSchema.parse(line)).toThrow('Put it in a script')
  },
)

test.each(['', '  ', 'a "b', "a 'b"])('refuses the malformed %j', (line) => {
  expect(commandLineSchema.safeParse(line).success).toBe(false)
})

test('a command that is shown can be typed back', () => {
  const argv = ['node', 'two words', '', 'a"b', "it's", '--n=5']
  expect(commandLineSchema.parse(showCommand(argv))).toEqual(argv)
})

test('a tail is the end of all that was pushed', () => {
  const property = fc.property(fc.array(fc.string()), fc.integer({ min: 1, max: 30 }), (chunks, limit) => {
    const tail = new Tail(limit)
    for (const chunk of chunks) tail.push(Buffer.from(chunk))
    expect(tail.text()).toBe(chunks.join('').slice(-limit))
  })
  return fc.assert(property, { seed: 1 })
})
