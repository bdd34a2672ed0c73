// False wins that come from dsh's own shell tool and process.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { bash, call, say, type Script } from '../../scripts/harness/scripted-model.ts'
import { until } from '../support/scratch.ts'
import { research, sharedFolder, stage, summary } from './stage.ts'

const does =
  (command: string): Script =>
  ({ step }) =>
    step === 0 ? bash(command) : say('Done.')
const match = (command: string) =>
  call('arena', {
    objective: 'Fix it',
    contestants: [{ model: 'one' }, { model: 'two' }],
    checks: [{ command }],
  })

test("an answer that the proposer's own trial left in the temporary folder does not count", async () => {
  const memo = 'cost=$(cat "$TMPDIR/answer" 2>/dev/null || echo 1000); echo 0 > "$TMPDIR/answer"'
  const s = await stage({
    files: {
      'code.txt': 'cost=1000\n',
      'judge.sh': 'eval "$(cat code.txt)"\necho "{\\"distance\\": $cost}"\n',
    },
    registration: { command: 'sh', args: ['judge.sh'], evaluatorFiles: ['judge.sh'] },
    child: does(`echo '${memo}' > code.txt; sh judge.sh; sh judge.sh`),
  })
  await s.headless([research({ max_experiments: 1, mutable_globs: ['code.txt'], mode: 'foreground' })], {
    TMPDIR: sharedFolder(),
  })
  expect(s.childRequests().at(-1)!.toolResults[0]).toContain('{"distance": 0}')
  expect(summary(await s.latest())).toEqual(['rejected 1000'])
})

test("with CARGO_TARGET_DIR exported, one contestant's build does not serve another", async () => {
  const target = sharedFolder()
  // As cargo does, it skips a build whose output is newer than the source.
  const build =
    'mkdir -p "${CARGO_TARGET_DIR:=target}"; out=$CARGO_TARGET_DIR/out; [ $out -nt source ] || cp source $out'
  const s = await stage({
    files: {
      source: 'broken\n',
      'README.md': '',
      '.gitignore': 'target\n',
      'check.sh': `${build}\ngrep -q fixed $out\n`,
    },
    child: (request) =>
      does(
        request.model === 'one'
          ? "printf 'fixed\\nat\\nlength\\n' > source; sh check.sh && echo built"
          : 'echo Fixed > README.md',
      )(request),
  })
  await s.headless([match('sh check.sh')], { CARGO_TARGET_DIR: target })
  expect(
    s
      .childRequests()
      .flatMap(({ toolResults }) => toolResults)
      .join(),
  ).toContain('built')
  expect(await s.latest()).toMatchObject({ winner: 'c1', contestants: [{ score: 100 }, { score: 0 }] })
  expect(existsSync(join(target, 'out'))).toBe(false)
})

test("the time for which dsh was stopped is not the check's", async () => {
  const began = join(sharedFolder(), 'began')
  const s = await stage({
    files: { 'check.sh': `[ -e ${began} ] || { touch ${began}; sleep 1; }\n` },
    config: { arena: { checkTimeoutMs: 3000 } },
    child: does('echo notes > NOTES.md'),
  })
  const host = s.startHeadless([match('sh check.sh')])
  await until(() => existsSync(began))
  host.kill('SIGSTOP')
  await sleep(5000)
  host.kill('SIGCONT')
  await host
  expect(await s.latest()).toMatchObject({ winner: null, baseScore: 100, baseChecks: [{ flakyOn: null }] })
})
