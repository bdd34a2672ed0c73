// What a real dsh holds on to over a long research run. Each reading follows a full garbage collection.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { createRepository } from '../scripts/harness/repository.ts'
import { attemptOf, bash, call, say } from '../scripts/harness/scripted-model.ts'
import { candidate, toyFiles, toyRegistration, toyRequest } from '../scripts/harness/toy.ts'
import { prepareBench, runResearch } from './support.ts'

const { values: options } = parseArgs({
  options: { attempts: { type: 'string', default: '500' }, snapshots: { type: 'string', default: '' } },
})
const [first, last] = [50, Number(options.attempts)]
const mostGrowth = 0.1

using bench = await prepareBench()
const probe = join(bench.folder, 'probe.mjs')
const question = join(bench.folder, 'question')
const answer = join(bench.folder, 'answer')
// Runs inside dsh, and answers each question file with a reading.
writeFileSync(
  probe,
  `import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
  import { writeHeapSnapshot } from 'node:v8'
  delete process.env.NODE_OPTIONS
  setInterval(async () => {
    if (!existsSync(${JSON.stringify(question)})) return
    const snapshot = readFileSync(${JSON.stringify(question)}, 'utf8')
    rmSync(${JSON.stringify(question)})
    await gc({ type: 'major', execution: 'async', flavor: 'last-resort' })
    await new Promise((resolve) => setTimeout(resolve, 500))
    const reading = JSON.stringify(process.memoryUsage())
    if (snapshot !== '') writeHeapSnapshot(snapshot)
    writeFileSync(${JSON.stringify(answer)}, reading)
  }, 200).unref()`,
)

const readings = new Map<number, NodeJS.MemoryUsage>()
async function read(attempt: number): Promise<void> {
  writeFileSync(answer, '')
  writeFileSync(question, options.snapshots && join(options.snapshots, `${attempt}.heapsnapshot`))
  while (readFileSync(answer, 'utf8') === '') await sleep(100)
  readings.set(attempt, JSON.parse(readFileSync(answer, 'utf8')) as NodeJS.MemoryUsage)
}

await runResearch(bench, {
  root: createRepository(join(bench.folder, 'repo'), toyFiles),
  config: { evaluatorRegistrations: [{ ...toyRegistration, repeats: 1 }], maxExperiments: last },
  request: { ...toyRequest, max_experiments: last },
  env: { NODE_OPTIONS: `--expose-gc --import ${probe}` },
  async proposer(request) {
    const attempt = attemptOf(request)
    if (request.step === 0 && [first, last].includes(attempt)) await read(attempt)
    const edit = [
      call('read', { file_path: 'candidate.json' }),
      bash(`printf '${candidate(10 - attempt / 100)}' > candidate.json`),
    ]
    return edit[request.step] ?? say('A little closer')
  },
})

const rows = (['heapUsed', 'external', 'rss'] as const).map((measure) => {
  const [before = NaN, after = NaN] = [first, last].map(
    (attempt) => (readings.get(attempt)?.[measure] ?? NaN) / 1e6,
  )
  // Resident memory also has what the allocator has freed and not returned.
  if (measure !== 'rss' && !(after / before - 1 < mostGrowth)) process.exitCode = 1
  return {
    measure,
    [`MB at attempt ${first}`]: before.toFixed(1),
    [`MB at attempt ${last}`]: after.toFixed(1),
    growth: `${(100 * (after / before - 1)).toFixed(1)}%`,
  }
})
console.table(rows)
