import { expect, test } from 'vitest'
import { commandLineSchema } from '../../../src/actors/base/command-line.ts'
import { traceCheck } from '../../../src/actors/work/protection/check-scripts.ts'
import { manifest } from '../../support/calculator.ts'

const each = (paths: string[], content: string) => Object.fromEntries(paths.map((path) => [path, content]))

const project: Record<string, string> = {
  ...each(
    [
      'check.mjs',
      'hook.mjs',
      'src/app.js',
      'tools/verify.py',
      'sub/inner.py',
      'ci/custom.config.js',
      'plain.js',
      'tools/__main__.py',
      'checks/a.mjs',
      'checks/b.mjs',
      'ci/inner.sh',
      'inner.py',
    ],
    '',
  ),
  'ci/beside.sh': '"$(dirname "$0")/inner.sh"',
  'ci/up.sh':
    'HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\ncd "$HERE/.."\n$PYTHON tools/verify.py src/app.js',
  'ci/top.sh': 'cd "$(git rev-parse --show-toplevel)"\nout=$(node check.mjs)',
  'ci/subshell.sh': '(cd sub && python inner.py)\nnode check.mjs',
  'ci/loop.sh': 'for f in checks/*.mjs; do node "$f"; done',
  Makefile:
    'include ci/rules.mk\nPY ?= python3\n.PHONY: test\ntest: lint\n\t@$(PY) tools/verify.py\n\t$(MAKE) -C sub\nserve:\n\tnode src/app.js\n',
  'ci/default.sh': 'RUN=${RUN:-python3}\n$RUN inner.py\n$COMPILER src/app.js',
  'ci/rules.mk': 'lint:\n\t-sh ci/inner.sh\n\t$(CC) src/app.js\n',
  'sub/Makefile': 'all: ; python inner.py\n',
  justfile: 'serve:\n  node src/app.js\ntest:\n  node check.mjs\n',
  'ci/run':
    '#!/usr/bin/env bash\nset -e\nx=${y%.*}${}\ncd sub\nif python3 inner.py; then cat ../src/app.js; fi',
  'package.json': manifest({
    verify: 'run-s "verify:*"',
    'verify:a': 'CI=1 node check.mjs && eslint src/app.js',
  }),
}

test.each([
  ['node check.mjs src/app.js', ['check.mjs']],
  ['node --import ./hook.mjs check.mjs', ['check.mjs', 'hook.mjs']],
  ['timeout 60 uv run python -m tools.verify', ['tools/verify.py']],
  ['./ci/run', ['ci/run', 'sub/inner.py']],
  [`bash -ec 'cd sub && python inner.py'`, ['sub/inner.py']],
  ['npx vitest run --config=ci/custom.config.js', ['ci/custom.config.js']],
  ['pnpm run verify', ['check.mjs']],
  [
    'make -j 4 test',
    ['Makefile', 'ci/inner.sh', 'ci/rules.mk', 'sub/Makefile', 'sub/inner.py', 'tools/verify.py'],
  ],
  ['just test', ['check.mjs', 'justfile']],
  ['python3 tools/verify.py --check -c conf.yml -m fast', ['tools/verify.py']],
  ['node check.mjs -p 3000', ['check.mjs']],
  ['sh ci/inner.sh -c x', ['ci/inner.sh']],
  ['bash -euo pipefail ci/inner.sh', ['ci/inner.sh']],
  ['python3 -W error tools/verify.py', ['tools/verify.py']],
  ['node --max-old-space-size=4096 plain', ['plain.js']],
  ['deno run -A check.mjs', ['check.mjs']],
  ['python3 -m tools', ['tools/__main__.py']],
  ['node --test checks/*.mjs', ['checks/a.mjs', 'checks/b.mjs']],
  ['uv run inner.py', ['inner.py']],
  ['uv run --with numpy python inner.py', ['inner.py']],
  ['python -m coverage run --source src inner.py', ['inner.py']],
  ['coverage run -m tools.verify', ['tools/verify.py']],
  ['sh ci/beside.sh', ['ci/beside.sh', 'ci/inner.sh']],
  ['sh ci/up.sh', ['ci/up.sh', 'tools/verify.py']],
  ['sh ci/top.sh', ['check.mjs', 'ci/top.sh']],
  ['sh ci/subshell.sh', ['check.mjs', 'ci/subshell.sh', 'sub/inner.py']],
  ['sh ci/loop.sh', ['checks/a.mjs', 'checks/b.mjs', 'ci/loop.sh']],
  ['sh ci/default.sh', ['ci/default.sh', 'inner.py']],
  ['npx -y eslint src/app.js', []],
  ['python -m mypy inner.py', []],
  ['node not-written-yet.js src/app.js', []],
  ['node --check src/app.js', []],
  ['grep -q fixed src/app.js', []],
])('%s runs %j', async (command, scripts) => {
  const found = await traceCheck(commandLineSchema.parse(command), {
    files: Object.keys(project),
    read: async (path) => project[path],
  })
  expect(found.files.sort()).toEqual(scripts)
})

test.each([
  ['sudo nohup node check.mjs', ['check.mjs']],
  ['./ci/env node', ['ci/env']],
  ['sh < ci/inner.sh', ['ci/inner.sh']],
  ['sh <<END\nnode check.mjs\nEND', ['check.mjs']],
  ['sh -c "\nnode check.mjs\n"', ['check.mjs']],
  ["echo it's; node check.mjs", ['check.mjs']],
  ['echo a#b; node check.mjs', ['check.mjs']],
  ['node check.mjs#b', []],
  ['x=${y:-a b}; node check.mjs', ['check.mjs']],
  ['f=check.mjs 2>&1; node $f', ['check.mjs']],
  ['(cd sub; cat <(ls); python inner.py)', ['sub/inner.py']],
])('the script %j runs %j', async (script, scripts) => {
  const files: Record<string, string> = { ...project, 'ci/env': '' }
  const found = await traceCheck(['sh', '-c', script], {
    files: Object.keys(files),
    read: async (path) => files[path],
  })
  expect(found.files).toEqual(scripts)
})

test("a redirect's descriptor is not taken for a package script", async () => {
  const found = await traceCheck(['sh', '-c', 'npm test 2>&1'], { files: [], read: async () => undefined })
  expect(found.packageScripts).toEqual(['test'])
})
