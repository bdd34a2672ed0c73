import { expect, test } from 'vitest'
import { restorerOf } from '../../../src/actors/work/protection/package-files.ts'
import { failingAssertion, missingNames } from '../../../src/actors/work/test-reports/failures.ts'

const project = (list: string) => `[project] # ours\ndependencies = [${list}]\n\n`
const pytest = (options: string) => `[tool.pytest.ini_options]\naddopts = "${options}"\n`
const pom = (inner: string) => `<project>\n  <dependencies>${inner}\n  </dependencies>\n</project>`

test.each([
  [
    'pyproject.toml',
    project('') + pytest('-q'),
    project('"a"') + pytest('-q'),
    project('"a"') + pytest('-q'),
  ],
  [
    'pyproject.toml',
    project('') + pytest('-q'),
    project('"a"') + pytest('-k x'),
    project('"a"') + pytest('-q'),
  ],
  ['pyproject.toml', project('') + pytest('-q'), project('"a"'), project('"a"') + pytest('-q')],
  ['pyproject.toml', project(''), `${project('')}[project.entry-points.pytest11]\nx = "x"\n`, project('')],
  ['pyproject.toml', '', 'tool.pytest.addopts = "x"\nproject.name = "a"', '[project]\nname = "a"\n'],
  ['pyproject.toml', project(''), 'not toml', undefined],
  [
    'Cargo.toml',
    '[lib]\n[dependencies]\n',
    '[lib]\ntest = false\n[dependencies]\na = "1"\n',
    '[lib]\n[dependencies]\na = "1"\n',
  ],
  [
    'setup.cfg',
    '[options]\n',
    '[options]\ninstall_requires = a\n[tool:pytest]\naddopts = x\n',
    '[options]\ninstall_requires = a\n',
  ],
  ['pom.xml', pom(''), pom('\n<dependency>a</dependency>'), pom('\n<dependency>a</dependency>')],
  ['pom.xml', pom(''), pom('<skipTests/>'), undefined],
])('%s keeps all but what configures the tests (%#)', (path, base, theirs, kept) => {
  expect(restorerOf(path)!(base, theirs)).toBe(kept)
})

test.each([
  "SyntaxError: The requested module './a.js' does not provide an export named 'helper'",
  "Error [ERR_MODULE_NOT_FOUND]: Cannot find module '/repo/src/helper.js' imported from x",
  'TypeError: (0 , text.helper) is not a function',
  "E   ImportError: cannot import name 'helper' from 'text'",
  "ModuleNotFoundError: No module named 'text.helper'",
  "AttributeError: module 'text' has no attribute 'helper'",
  './a_test.go:9:2: undefined: helper',
  'error[E0425]: cannot find function `helper` in this scope',
])('%s lacks a name', (line) => {
  expect(missingNames(line)).toEqual(['helper'])
})

test('the failing assertion comes without the stack and the summary', () => {
  const output =
    "✖ slug\nℹ fail 1\n\ntest at a.js:3\n✖ slug\n  AssertionError: no\n  'a b' !== 'a-b'\n      at run (a.js:4)\n    generatedMessage: true"
  expect(failingAssertion(output)).toBe("test at a.js:3\n✖ slug\n  AssertionError: no\n  'a b' !== 'a-b'")
})
