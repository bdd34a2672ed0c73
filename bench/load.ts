// 50 live research runs and 10,000 finished ones, all in one database and one repository.
import { once } from 'node:events'
import { cpSync, readFileSync } from 'node:fs'
import { loadavg } from 'node:os'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { configure, dsh, install } from '../scripts/harness/dsh.ts'
import { writeFiles } from '../scripts/harness/repository.ts'
import { never, say, startScriptedModel } from '../scripts/harness/scripted-model.ts'
import type { AgentTask, AgentTurn } from '../src/actors/base/ports.ts'
import { settingsSchema } from '../src/actors/config/settings.ts'
import { Troupe } from '../src/actors/runs/troupe.ts'
import type { RunHandle } from '../src/actors/runtime/supervisor.ts'
import type { Database } from '../src/actors/store/database.ts'
import { callerIn, portsWith } from './campaign/ports.ts'
import { createProject, registration, researchRequest } from './campaign/project.ts'
import { bootWebHost } from './campaign/web-host.ts'
import { median, prepareBench } from './support.ts'

const [liveRuns, finishedRuns, attemptsEach] = [50, 10_000, 5]
const patienceMs = 120_000
const { values: options } = parseArgs({ options: { boots: { type: 'string', default: '9' } } })

using bench = await prepareBench()
const { folder, home } = bench
const bareHome = join(folder, 'bare-home')
const root = createProject(join(folder, 'repo'))
const config = {
  research: { evaluatorRegistrations: [registration], maxActiveRunsPerRepository: liveRuns + 1 },
}
await install(home, 'web', join(folder, 'dsh-troupe.tgz'))
for (const profile of ['web', 'headless'] as const) await configure(home, profile, config)

/** The proposers that have asked their model, which never answers. */
let proposers = 0
let firstRequestAt: number | undefined
const model = await startScriptedModel(({ isChild }) => {
  firstRequestAt ??= performance.now()
  proposers += Number(isChild)
  return isChild ? never() : say('Hello.')
})

function open(agent: (task: AgentTask) => Promise<AgentTurn>): Troupe {
  const ports = portsWith({ agents: { run: agent } })
  return new Troupe({ dataPath: join(home, 'troupe'), settings: settingsSchema.parse(config), ports })
}

async function waitingAgent({ signal }: AgentTask): Promise<AgentTurn> {
  proposers += 1
  if (!signal.aborted) await once(signal, 'abort')
  return { end: 'stopped', message: '' }
}

function start(troupe: Troupe, tag: string): Promise<RunHandle> {
  const request = { ...researchRequest, run_tag: tag, max_experiments: attemptsEach }
  return troupe.start('research', request, callerIn(root))
}

async function untilProposers(count: number): Promise<void> {
  const deadline = performance.now() + patienceMs
  while (proposers < count) {
    if (performance.now() > deadline) throw new Error(`Only ${proposers} of ${count} runs got to work.`)
    await sleep(10)
  }
  proposers = 0
}

/** Copies the one run in the database, with its rows in every table. */
function multiply(db: Database, id: string): void {
  const columnsOf = (table: string): string[] =>
    db.all<{ name: string }>('SELECT name FROM pragma_table_info(?)', table).map(({ name }) => name)
  const tables = db.all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'")
  const owned = tables.map(({ name }) => name).filter((table) => columnsOf(table).includes('run_id'))
  for (const table of ['runs', ...owned]) {
    const values = columnsOf(table).map((column) => {
      if (column === 'seq') return 'NULL'
      return ['id', 'run_id'].includes(column) ? `replace(${column}, '${id}', printf('r-%08x', n))` : column
    })
    db.run(
      `WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ${finishedRuns - 1})
       INSERT INTO ${table} SELECT ${values.join()} FROM copies, ${table} ORDER BY n, ${table}.rowid`,
    )
  }
}

async function fill(): Promise<void> {
  let value = 10
  const first = open(({ cwd }) => {
    writeFiles(cwd, { a: `${--value}\n` })
    return Promise.resolve({ end: 'finished', message: 'Lowered a.' })
  })
  const { id, settled } = await start(first, 'finished')
  await settled
  multiply(first.store.db, id)
  await first.close()

  const second = open(waitingAgent)
  for (let run = 1; run <= liveRuns; run++) await start(second, `live-${run}`)
  await untilProposers(liveRuns)
  await second.close()
}

function residentMb(pid: number | undefined): number {
  return Math.round(Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024)
}

interface WebBoot {
  listeningMs: number
  atWorkMs: number
  residentMb: number
}

/** A web dsh, until the runs that it resumes are at work. Then it gets the signal. */
async function bootWeb(at: string, runs: number, signal: 'SIGTERM' | 'SIGKILL'): Promise<WebBoot> {
  const began = performance.now()
  const host = await bootWebHost({ home: at, cwd: folder, model: model.url })
  try {
    const listeningMs = performance.now() - began
    await untilProposers(runs)
    return { listeningMs, atWorkMs: performance.now() - began, residentMb: residentMb(host.process.pid) }
  } finally {
    host.process.kill(signal)
    await host.process
  }
}

/** A run that keeps crashing with no progress is not resumed, and these runs never make any. */
async function forgetCrashes(): Promise<void> {
  const troupe = open(waitingAgent)
  troupe.store.db.run('UPDATE runs SET crashes = 0 WHERE crashes > 0')
  await troupe.close()
}

/** The three take turns, so that a slow minute falls on all of them. */
async function compareWebBoots(): Promise<void> {
  const [bare, afterShutdown, afterCrash]: [WebBoot[], WebBoot[], WebBoot[]] = [[], [], []]
  // A home's first boot also sets its profile up.
  await bootWeb(bareHome, 0, 'SIGKILL')
  await bootWeb(home, liveRuns, 'SIGKILL')
  for (let round = 0; round < Number(options.boots); round++) {
    await forgetCrashes()
    bare.push(await bootWeb(bareHome, 0, 'SIGKILL'))
    afterCrash.push(await bootWeb(home, liveRuns, 'SIGTERM'))
    afterShutdown.push(await bootWeb(home, liveRuns, 'SIGKILL'))
  }
  const typical = (boots: WebBoot[], key: keyof WebBoot): number =>
    Math.round(median(boots.map((boot) => boot[key])))
  const bareMs = typical(bare, 'listeningMs')
  console.log(`Web dsh, bare: listening at ${bareMs} ms, ${typical(bare, 'residentMb')} MB`)
  for (const [name, boots] of Object.entries({ crash: afterCrash, shutdown: afterShutdown })) {
    const ms = typical(boots, 'listeningMs')
    console.log(
      `Web dsh, after a ${name}: listening at ${ms} ms, so Troupe adds ${ms - bareMs} ms. ` +
        `${liveRuns} runs at work at ${typical(boots, 'atWorkMs')} ms, ${typical(boots, 'residentMb')} MB`,
    )
  }
}

/** From dsh's start to its first request, which waits for Troupe's boot. */
async function timeHeadless(at: string): Promise<number> {
  firstRequestAt = undefined
  const began = performance.now()
  const { failed, all } = await dsh(['--profile', 'headless', 'Hi.'], {
    home: at,
    cwd: root,
    model: model.url,
  })
  if (failed || firstRequestAt === undefined) throw new Error(`dsh failed:\n${all}`)
  return firstRequestAt - began
}

async function timed<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
  const delays = monitorEventLoopDelay({ resolution: 1 })
  delays.enable()
  await sleep(5)
  const began = performance.now()
  const result = await work()
  const ms = Math.round(performance.now() - began)
  await sleep(5)
  delays.disable()
  console.log(`  ${name}: ${ms} ms, longest stall ${Math.round(delays.max / 1e6)} ms`)
  return result
}

async function timeTroupeAlone(): Promise<void> {
  console.log('Troupe alone, after a crash:')
  const troupe = await timed('open the database', () => open(waitingAgent))
  await timed('resume every run', async () => {
    await troupe.serve({
      autoResume: () => true,
      takesQueue: true,
      onResume: () => {},
      onError: console.error,
    })
    await untilProposers(liveRuns)
  })
  await timed('idle for 6 s', () => sleep(6000))
  await timed('list the newest 100', () => troupe.catalog.list(100))
  await timed(`list all ${finishedRuns + liveRuns}`, () => troupe.catalog.list())
  await timed('start one more', () => start(troupe, 'one-more').then(() => untilProposers(1)))
  await timed('look for runs to prune', () => troupe.retention.prune())
  await timed('pause all and close', () => troupe.close())
}

async function compareHeadlessBoots(): Promise<void> {
  const [bare, loaded]: [number[], number[]] = [[], []]
  // dsh looks through its stored sessions when it opens one, and the web boots have left hundreds.
  cpSync(join(home, 'sessions'), join(bareHome, 'sessions'), { recursive: true })
  await timeHeadless(bareHome)
  await timeHeadless(home)
  for (let boot = 0; boot < Number(options.boots); boot++) {
    bare.push(await timeHeadless(bareHome))
    loaded.push(await timeHeadless(home))
  }
  const [without, within] = [Math.round(median(bare)), Math.round(median(loaded))]
  console.log(
    `Headless dsh to its first request: ${without} ms bare, ${within} ms with Troupe, which adds ${within - without} ms`,
  )
}

await fill()
await compareWebBoots()
await timeTroupeAlone()
await compareHeadlessBoots()
model.close()
console.log(
  `Load average: ${loadavg()
    .map((load) => load.toFixed(2))
    .join(', ')}`,
)
