import { expect, test } from 'vitest'
import { testRunOf } from '../../../src/machines/session/test-runs.ts'

test.each([
  ['npx -y vitest run a.test.ts --reporter=dot', 'vitest a.test.ts'],
  ['node_modules/.bin/jest --verbose', 'jest'],
  ['pnpm exec mocha', 'mocha'],
  ['yarn jest a', 'jest a'],
  ['node --import tsx --test', 'node --import tsx --test'],
  ['npm run test:unit -- a', 'npm test:unit a'],
  ['pnpm --filter web test', 'pnpm --filter web test'],
  ['bun test', 'bun test'],
  ['cd x && CI=1 timeout 60 python3 -m pytest -xvs a.py --tb short 2>&1 | tail -5', 'pytest a.py'],
  ['time python -W error -m unittest -v a', 'unittest a'],
  ['uv run --with x pytest', 'pytest'],
  ['poetry run python -m tox -e py', 'tox -e py'],
  ['python tests/runtests.py admin -v 2', 'runtests.py admin'],
  ['./manage.py test app', 'manage.py test app'],
  [`bash -lc 'cd a && cargo test -q parse -- --nocapture'`, 'cargo test parse'],
  ['(cd a; go test -v ./... > log)', 'go test ./...'],
  ['make -j4 check', 'make -j4 check'],
  ['./mvnw -q clean test', 'mvnw clean test'],
  ['./gradlew :core:test', 'gradlew :core:test'],
  ['dotnet test', 'dotnet test'],
  ['bundle exec rspec spec/a', 'rspec spec/a'],
  ['php vendor/bin/phpunit', 'phpunit'],
  ['ctest', 'ctest'],
  ['mix test', 'mix test'],
  ['swift test', 'swift test'],
  ['npm.cmd test', 'npm test'],
  ['./gradlew.bat test', 'gradlew test'],
  ['npx turbo run test', 'turbo run test'],
])('sees `%s` as a run of `%s`', (command, key) => {
  expect(testRunOf(command, '', 0)?.key).toBe(key)
})

test.each([
  'grep pytest setup.cfg',
  'cat test.py',
  'echo "npm test"',
  'pip install pytest',
  'python -m pip install pytest',
  'npm install -D vitest',
  'pytest --version',
  'cargo test --no-run',
  'make build',
  'test -e a',
  'cat > run.sh <<EOF\npytest\nEOF',
])('does not take `%s` for a test run', (command) => {
  expect(testRunOf(command, '1 failed', 1)).toBeUndefined()
})

test.each([
  ['pytest', 'logged: 3 failed logins', 0, 'passed'],
  ['pytest', '5 passed\ncoverage too low', 1, 'failed'],
  ['pytest', 'Killed\n[exit code: 137]', undefined, 'failed'],
  ['pytest', '', undefined, 'unknown'],
  ['pytest | tail', '== 1 failed, 4 passed in 1s ==', 0, 'failed'],
  ['pytest | grep -c x', '== 4 passed in 1s ==', 1, 'passed'],
  ['pytest | head -1', 'collecting', 0, 'unknown'],
  ['pytest; echo done', '== 2 errors in 1s ==', 0, 'failed'],
  ['npm test || true', '\u001b[31m2 failing\u001b[0m', 0, 'failed'],
  ['npm test && npm run lint', 'Tests  3 passed (3)\nlint broke', 1, 'passed'],
  ['npm test && echo fine', '', 0, 'passed'],
  ['pytest a; pytest b', '1 failed in 1s\n1 passed in 1s', 0, 'failed'],
  ['cargo test | tail', 'test result: ok. 3 passed; 0 failed', 0, 'passed'],
  ['go test ./... | tail', 'ok  \ta/b\t0.1s\nFAIL\ta/c\t0.1s', 0, 'failed'],
  ['python -m unittest | tail', 'Ran 2 tests\n\nOK', 0, 'passed'],
  ['vitest run | tail', ' Tests  3 passed (3)\r\n Errors  1 error\r\n', 0, 'failed'],
  ['node --test | tail', '# pass 2\n# fail 0', 0, 'passed'],
])('reads `%s` with the output %j and exit code %s as %s', (command, output, exitCode, outcome) => {
  expect(testRunOf(command, output, exitCode)?.outcome).toBe(outcome)
})

test.each([
  ['FAILED a.py::test_b[x y] - assert 1 == 2', 'a.py::test_b[x y]'],
  ['ERROR: test_b (a.Case)', 'test_b (a.Case)'],
  [' FAIL  a.test.ts > adds', 'a.test.ts > adds'],
  ['  ● sum › adds', 'sum › adds'],
  ['✖ adds (1.2ms)', 'adds'],
  ['test a::b ... FAILED', 'a::b'],
  ['--- FAIL: TestAdd (0.00s)', 'TestAdd'],
  ['[ERROR] a.BTest.adds -- Time elapsed: 0.1 s <<< FAILURE!', 'a.BTest.adds'],
  ['BTest > adds() FAILED', 'BTest > adds()'],
  ['rspec ./a_spec.rb:4 # adds', './a_spec.rb:4'],
])('names the failing test in %j', (line, name) => {
  expect(testRunOf('make test', `${line}\n${line}`, 2)?.failing).toEqual([name])
})

test('names no more than twenty failing tests', () => {
  const output = Array.from({ length: 500 }, (_, n) => `--- FAIL: Test${n}`).join('\n')
  expect(testRunOf('go test', output, 1)?.failing).toHaveLength(20)
})
