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

test.each([
  ['a 2>&1', '>&'],
  ['a <(b)', '<('],
  ['a <<(b)', '<<'],
  ['a ;; b', ';;'],
  ['a b#c', '#'],
  ['a "$B"', '$'],
  ['a $B/*.js', '$'],
  ['a ${', '$'],
])('names the syntax that it refuses in %s', (line, syntax) => {
  expect(commandLineSchema.safeParse(line).error?.issues[0]?.message).toContain(`uses "${syntax}"`)
})

test.each([
  ['a "b\\`c"', ['a', 'b`c']],
  [String.raw`a $'it\'s\t'`, ['a', "it's\t"]],
])('reads the escapes in %s as bash does', (line, argv) => {
  expect(commandLineSchema.parse(line)).toEqual(argv)
})

test('a command is shown with only the quotes that it needs', () => {
  expect(showCommand(['a=1', '', '*.js', 'b c', "it's $5", "it's!", 'C:*'])).toBe(
    String.raw`a=1 '' \*.js 'b c' "it's \$5" 'it'"'"'s!' C:\*`,
  )
})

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
