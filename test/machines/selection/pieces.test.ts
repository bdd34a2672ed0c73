import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { piecesOf } from '../../../src/machines/selection/select.ts'
import { mostPieceChars } from '../../../src/machines/selection/split.ts'
import type { Step, ToolCall } from '../../../src/machines/session/step.ts'

const body = '    total = total + compute(value)\n'.repeat(8)
const firstLines = (output: string): (string | undefined)[] =>
  piecesOf({ kind: 'call', id: 1, text: '', call: { tool: 'read', path: 'a' }, output }).map(
    ({ text }) => text.split('\n')[0],
  )

test('numbers the pieces of a step from 1, and names their sources', () => {
  const call: ToolCall = { tool: 'bash', command: 'pytest -x' }
  expect(piecesOf({ kind: 'call', id: 12, text: 'Run it.', call, output: 'ok' })).toEqual([
    { id: '12.1', stepId: 12, source: 'agent', text: 'Run it.' },
    { id: '12.2', stepId: 12, source: 'command', text: 'pytest -x' },
    { id: '12.3', stepId: 12, source: '$ pytest -x', text: 'ok' },
  ])
})

test.each([
  'def load(path):',
  'class Loader(Base):',
  'export async function load<T>(path: string) {',
  'const load = async (path) => {',
  '  load(path: string): Config {',
  'pub(crate) fn load(path: &Path) -> Config {',
  'func (l *Loader) Load(path string) error {',
  '  public static List<String> load(String path) {',
  'static int load(const char *path) {',
  '  def self.load',
  '40: def load(path):',
  '    40\tdef load(path):',
])('cuts code before `%s`', (line) => {
  expect(firstLines(`start\n${body}${line}\n${body}`)).toEqual(['start', line])
})

test('leaves comments and decorators with their definition', () => {
  expect(firstLines(`start\n${body}# Why.\n@cached\ndef load():\n${body}`)).toEqual(['start', '# Why.'])
})

test('cuts test output at each failure, and not at the code inside one', () => {
  const output = `____ test_a ____\n${body}def test_a():\n${body}____ test_b ____\nE   assert 0`
  expect(firstLines(output)).toEqual(['____ test_a ____', '____ test_b ____'])
})

test('cuts a diff at its hunks', () => {
  const diff = 'diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n+b\n@@ -9 +9 @@\n-c\n+d'
  expect(firstLines(diff)).toEqual(['diff --git a/a b/a', '@@ -9 +9 @@'])
})

test('cuts long prose between paragraphs', () => {
  const paragraph = 'Some words on a line.\n'.repeat(35)
  expect(firstLines(`One\n${paragraph}\nTwo\n${paragraph}`)).toEqual(['One', 'Two'])
})

test('loses no text and invents none, in pieces of whole lines and bounded size', () => {
  const line = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom(
      '',
      '\r',
      'def a():',
      '@@ -1 +1 @@',
      '+++ b/a',
      '___ t ___',
      '# c',
      body,
      'x'.repeat(2000),
    ),
  )
  const text = fc.array(line, { size: 'medium' }).map((lines) => lines.join('\n'))
  return fc.assert(
    fc.property(text, text, text, text, (prose, a, b, output) => {
      const calling = (call: ToolCall): Step => ({ kind: 'call', id: 1, text: prose, call, output })
      const cases: [Step, string[]][] = [
        [{ kind: 'user', id: 1, text: prose }, [prose]],
        [{ kind: 'reply', id: 1, text: prose }, [prose]],
        [{ kind: 'note', id: 1, text: prose }, [prose]],
        [calling({ tool: 'read', path: 'p' }), [prose, output]],
        [calling({ tool: 'bash', command: a }), [prose, a, output]],
        [calling({ tool: 'search', query: a }), [prose, a, output]],
        [calling({ tool: 'write', path: 'p', content: a }), [prose, a, output]],
        [calling({ tool: 'other', name: 'n', raw: a }), [prose, a, output]],
        [calling({ tool: 'edit', path: 'p', old: a, new: b }), [prose, a, b, output]],
      ]
      for (const [step, parts] of cases) {
        const texts = piecesOf(step).map((piece) => piece.text)
        expect(texts.join('\n')).toBe(parts.filter(Boolean).join('\n'))
        expect(texts.filter((piece) => piece.length > mostPieceChars && piece.includes('\n'))).toEqual([])
      }
    }),
    { seed: 1 },
  )
})
