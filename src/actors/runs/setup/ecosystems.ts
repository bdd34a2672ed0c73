// How each kind of project says what its tests and benchmarks are.
import { posix } from 'node:path'
import type { Registration } from '../../config/evaluator.ts'
import { readManifest, scriptsOf } from '../../work/protection/manifest.ts'
import { matching } from '../../workspace/paths.ts'

export interface Project {
  files: string[]
  /** Empty if there is no such file. */
  read: (path: string) => Promise<string>
}

type Benchmark = Pick<Registration, 'id' | 'metricName'> & Partial<Registration> & { argv: string[] }

interface Findings {
  test?: string[]
  benchmarks?: Benchmark[]
  caches?: string[]
}

const benchmarkTask = /^(bench(marks?)?|perf)($|[:_-])/
/** Reading more files than this would keep a person waiting. */
const mostFiles = 500

const timed = (id: string, argv: string[]): Benchmark => ({
  id,
  argv,
  metricParserVersion: 'wall-time-v1',
  metricName: 'ms',
})

/** Each match's first group, with its file. */
async function search(
  { files, read }: Project,
  glob: string,
  pattern: RegExp,
): Promise<{ file: string; name: string }[]> {
  const found = []
  for (const file of files.filter(matching([glob])).slice(0, mostFiles))
    for (const [, name = ''] of (await read(file)).matchAll(pattern)) found.push({ file, name })
  return found
}

async function javascript({ files, read }: Project): Promise<Findings> {
  const scripts = scriptsOf(readManifest(await read('package.json')))
  const lockfiles = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun' }
  const manager = Object.entries(lockfiles).find(([file]) => files.includes(file))?.[1] ?? 'npm'
  const hasTest = typeof scripts.test === 'string' && !scripts.test.includes('no test specified')
  return {
    test: hasTest ? [manager, ...(manager === 'bun' ? ['run'] : []), 'test'] : undefined,
    benchmarks: Object.keys(scripts)
      .filter((name) => benchmarkTask.test(name))
      .map((name) => timed(name, [manager, 'run', name])),
  }
}

async function python(project: Project): Promise<Findings> {
  const manifests = ['pyproject.toml', 'setup.py', 'setup.cfg', 'pytest.ini', 'tox.ini']
  if (!manifests.some((file) => project.files.includes(file))) return {}
  const modules = '**/{test_*,*_test,conftest}.py'
  const usesPytest =
    (await Promise.all(manifests.map(project.read))).some((text) => text.includes('pytest')) ||
    (await search(project, modules, /^(import pytest|def test_)/gm)).length > 0
  // From the root, unittest finds no test in a folder that is no package, and passes.
  const folder = posix.dirname(project.files.find(matching([modules])) ?? '')
  const discovery =
    folder === '.' || project.files.includes(`${folder}/__init__.py`) ? [] : ['discover', '-s', folder]
  const timedTests = await search(project, modules, /^def (test_\w+)\([^)]*\bbenchmark\b/gm)
  return {
    test: project.files.some(matching([modules]))
      ? ['python3', '-m', ...(usesPytest ? ['pytest'] : ['unittest', ...discovery])]
      : undefined,
    benchmarks: timedTests.map(({ file, name }) => ({
      id: name,
      argv: ['python3', '-m', 'pytest', `${file}::${name}`, '--benchmark-json', 'benchmark.json'],
      metricFile: 'benchmark.json',
      metricPath: 'stats.median',
      metricName: 'seconds',
      evaluatorFiles: [file],
    })),
  }
}

async function rust(project: Project): Promise<Findings> {
  if (!project.files.includes('Cargo.toml')) return {}
  const functions = await search(project, 'benches/*.rs', /\bc\.bench_function\(\s*"([\w /-]+)"/g)
  return {
    test: ['cargo', 'test'],
    caches: ['target'],
    benchmarks: functions.map(({ file, name }) => ({
      id: name,
      argv: ['cargo', 'bench', '--bench', posix.basename(file, '.rs'), '--', `^${name}$`],
      metricPattern: String.raw`time:\s+\[\S+ \S+ (\S+)`,
      metricName: 'time',
      evaluatorFiles: [file],
    })),
  }
}

async function go(project: Project): Promise<Findings> {
  if (!project.files.includes('go.mod')) return {}
  const functions = await search(project, '**/*_test.go', /^func (Benchmark\w*)\(/gm)
  // The sandbox does not let Go write to its usual cache.
  const test = ['env', 'GOCACHE=/tmp/go-build', 'go', 'test']
  return {
    test: [...test, './...'],
    benchmarks: functions.map(({ file, name }) => ({
      id: name,
      argv: [...test, '-run', '^$', '-bench', `^${name}$`, `./${posix.dirname(file)}`],
      metricParserVersion: 'auto-v1',
      metricName: 'ns/op',
      evaluatorFiles: [file],
    })),
  }
}

async function make(project: Project): Promise<Findings> {
  const rules = await search(project, '{GNUmakefile,Makefile,makefile}', /^([\w-]+)\s*:(?!=)/gm)
  const targets = rules.map(({ name }) => name)
  const test = ['test', 'check'].find((name) => targets.includes(name))
  return {
    test: test === undefined ? undefined : ['make', test],
    benchmarks: targets.filter((name) => benchmarkTask.test(name)).map((name) => timed(name, ['make', name])),
  }
}

export const ecosystems: ((project: Project) => Promise<Findings>)[] = [javascript, python, rust, go, make]
