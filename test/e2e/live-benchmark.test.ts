import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, inject, onTestFinished, test } from 'vitest'
import { readResults } from '../../bench/live/results.ts'
import { dshEnvironment, projectRoot } from '../../scripts/harness/dsh.ts'
import { commitFiles, createRepository, git, writeFiles } from '../../scripts/harness/repository.ts'
import {
  bash,
  call,
  never,
  say,
  startScriptedModel,
  type Script,
} from '../../scripts/harness/scripted-model.ts'
import { calculatorFiles, fixed } from '../support/calculator.ts'
import { jevKey, startJev } from '../support/jev-server.ts'
import { scratchFolder, until } from '../support/scratch.ts'
import { roleOf } from './turn-stage.ts'

const fix = bash("sed -i 's/a - b/a + b/' calc.mjs")
const delegate = call('subagent', {
  description: 'Look',
  prompt: 'Find every caller of add, and list them.',
  run_in_background: false,
})
const localTask = {
  id: 'add',
  repository: 'repos/acme/calc',
  prompt: 'Fix add.',
  editable: ['**'],
  test: 'node --test',
}
/** A reply reports 1,000 tokens in and 50 out. */
const prices = { 'deepseek-flash': { input: 10, output: 0 }, 'jev-1.13': { input: 1, output: 0 } }

async function benchmark(script: Script) {
  const folder = scratchFolder()
  const out = join(folder, 'out')
  const repository = createRepository(join(folder, localTask.repository), calculatorFiles)
  const [model, jev] = [await startScriptedModel(script), await startJev()]
  onTestFinished(model.close)
  writeFiles(folder, {
    'tasks.json': JSON.stringify([localTask]),
    'config.yml': JSON.stringify({ prices, turn: { jevEndpoint: jev.settings.jevEndpoint } }),
  })
  const main = (...args: string[]) =>
    execa(process.execPath, [join(projectRoot, 'bench/live/main.ts'), ...args], {
      cwd: folder,
      env: dshEnvironment({ home: join(folder, 'unused'), model: model.url, env: { JEV_API_KEY: jevKey } }),
      reject: false,
    })
  const common = ['--out', 'out', '--config', 'config.yml', '--repos', 'repos', '--plugin', inject('tarball')]
  return {
    folder,
    out,
    repository,
    model,
    jev,
    main,
    run: (line: string) => main('run', ...line.split(' '), ...common),
    results: () => Object.fromEntries(readResults(out).map((result) => [result.arm, result])),
  }
}

test('every arm has the same effort, and pays for its children, its reviewer and Jev', async () => {
  const b = await benchmark((request) => {
    if (roleOf(request) !== 'executor') return say('LGTM')
    const steps = request.toolNames.includes('subagent') ? [delegate, fix] : [fix]
    return steps[request.step] ?? say('Done.')
  })
  const { exitCode, stdout, stderr } = await b.run('tasks.json --max-usd 1 --effort low --parallel 2')
  expect(exitCode, stderr).toBe(0)

  const results = b.results()
  const jevCalls = b.jev.requests.length
  expect(jevCalls).toBeGreaterThan(0)
  expect(results).toMatchObject({
    single: { end: 'finished', resolved: true, spend: { requests: 2, usd: 0.02 } },
    subagents: { resolved: true, spend: { requests: 4, usd: 0.04 } },
    'troupe-local': { resolved: true, spend: { requests: 5, jevUsd: 0 } },
    'troupe-jev': {
      resolved: true,
      spend: { requests: 5 + jevCalls, usd: expect.closeTo(0.05 + jevCalls / 1000, 6) },
    },
  })
  expect(b.model.requests.map(({ body }) => body.reasoning_effort)).toEqual(Array(16).fill('low'))
  expect(b.model.requests.flatMap(({ toolNames }) => toolNames)).not.toContain('web_search')
  expect(stdout).toMatch(/troupe-local +1 +100\.0% \[20\.7%, 100\.0%] +0\.0500/)
  expect(git(b.repository, 'status', '--porcelain')).toBe('')

  expect((await b.run('tasks.json --max-usd 1 --effort max')).stderr).toContain('other settings: effort')
})

test("a child's spend stops the case at the cap, and rewriting the tests resolves nothing", async () => {
  const cheat = bash('echo > test/add.test.mjs')
  const b = await benchmark((request) =>
    roleOf(request) === 'executor' ? [cheat, delegate][request.step]! : bash('ls'),
  )
  await b.run('tasks.json --max-usd 0.035 --arms subagents')
  expect(b.model.requests.map(roleOf)).toEqual(['executor', 'executor', 'worker', 'worker'])
  expect(b.results().subagents).toMatchObject({
    end: 'max-usd',
    resolved: false,
    setAside: ['test/add.test.mjs'],
  })
})

test("SWE-bench: an interrupted case is run again, a finished one is not, and the grader's report is read", async () => {
  let isHanging = true
  const b = await benchmark(({ prompt, step }) => {
    if (prompt.includes('Second') && isHanging) return never()
    return (
      [bash("git log --all --format=%s; sed -i 's/a - b/a + b/' calc.mjs; echo 1 > new.txt; rm -rf .git")][
        step
      ] ?? say('Done.')
    )
  })
  const base = git(b.repository, 'rev-parse', 'HEAD')
  commitFiles(b.repository, { 'calc.mjs': fixed }, 'The later fix')
  const instance = (id: number, problem: string) =>
    JSON.stringify({
      instance_id: `acme__calc-${id}`,
      repo: 'acme/calc',
      base_commit: base,
      problem_statement: problem,
      patch: 'The gold',
      hints_text: 'The gold',
    })
  writeFiles(b.folder, { 'swe.jsonl': `${instance(1, 'First')}\n${instance(2, 'Second')}\n` })

  const first = b.run('swe.jsonl --max-usd 1 --arms single')
  await until(() => b.model.requests.length === 3)
  first.kill('SIGINT')
  expect(await first).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Unfinished: 1 case.') })
  isHanging = false
  expect((await b.run('swe.jsonl --max-usd 1 --arms single')).stdout).toContain('Some cases are not graded.')
  expect(b.model.requests.map(({ prompt }) => prompt.split('\n').at(-1))).toEqual([
    'First',
    'First',
    'Second',
    'Second',
    'Second',
  ])
  expect(b.model.requests[1]!.toolResults[0]).toContain('Add files')
  expect(b.model.requests.map(({ text }) => text).join()).not.toMatch(/The gold|The later fix/)

  expect(readdirSync(join(b.out, 'predictions'))).toEqual(['single-1.jsonl'])
  const prediction = JSON.parse(
    readFileSync(join(b.out, 'predictions/single-1.jsonl'), 'utf8').split('\n')[1]!,
  )
  expect(prediction).toMatchObject({ instance_id: 'acme__calc-2', model_name_or_path: 'single-1' })
  git(b.repository, 'checkout', '--quiet', base)
  await execa('git', ['apply'], { cwd: b.repository, input: prediction.model_patch })
  expect(git(b.repository, 'status', '--porcelain')).toBe(' M calc.mjs\n?? new.txt')

  const grades = {
    resolved_ids: ['acme__calc-2'],
    unresolved_ids: ['acme__calc-1'],
    empty_patch_ids: [],
    error_ids: [],
  }
  writeFiles(b.folder, { 'single-1.first.json': JSON.stringify(grades) })
  expect((await b.main('report', 'out', 'single-1.first.json')).stdout).toMatch(
    /single +2 +50\.0% \[9\.5%, 90\.5%]/,
  )
  expect(JSON.parse(readFileSync(join(b.out, 'report.json'), 'utf8')).totalUsd).toBeGreaterThan(0.05)
})
