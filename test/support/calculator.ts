// A small project with one bug, and a test that shows it.
const testOf = (name: string, assertion: string): string =>
  `import assert from 'node:assert'\nimport { test } from 'node:test'\nimport { ${name} } from '../calc.mjs'\ntest('${name}', () => assert.equal(${assertion}))\n`

export const buggy = 'export const add = (a, b) => a - b\nexport const double = (a) => a * 2\n'
export const fixed = buggy.replace('a - b', 'a + b')

export const manifest = (scripts: object, rest: object = {}): string =>
  `${JSON.stringify({ name: 'calc', scripts, ...rest }, null, 2)}\n`

export const calculatorFiles = {
  'calc.mjs': buggy,
  'package.json': manifest({ test: 'node --test' }),
  'test/add.test.mjs': testOf('add', 'add(2, 3), 5'),
  'test/double.test.mjs': testOf('double', 'double(4), 8'),
}
