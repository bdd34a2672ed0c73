// Runs that a CLI asks for, the terminal's environment, and notices.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { toyRequest } from '../../scripts/harness/toy.ts'
import { newRunId } from '../../src/actors/runtime/supervisor.ts'
import { hang, quickRig, setValue } from '../support/rig.ts'
import { linesOf, scratchFolder, until } from '../support/scratch.ts'

type Rig = ReturnType<typeof quickRig>

const serve = (r: Rig, options: object = {}, host = r.open()) =>
  host.serve({
    autoResume: () => false,
    takesQueue: true,
    personIn: () => r.caller,
    onResume: () => {},
    onError: (error) => expect.soft(error).toBeUndefined(),
    ...options,
  })

const asking = (r: Rig, changes: object = {}) => ({
  kind: 'research' as const,
  request: { ...toyRequest, max_experiments: 1 },
  cwd: r.root,
  environment: { PATH: process.env.PATH! },
  typed: {},
  isReserved: false,
  ...changes,
})

test('of two hosts one starts a request, and none starts one whose CLI has gone', async () => {
  const r = quickRig()
  const { startQueue, store, catalog } = r.troupe
  const [gone, id] = [newRunId(), newRunId()]
  store.startRequests.add(gone, asking(r))
  expect(startQueue.isServed()).toBe(false)
  await Promise.all([serve(r), serve(r)])
  expect(startQueue.isServed()).toBe(true)

  const withdraw = startQueue.submit(id, asking(r))
  await until(() => startQueue.stateOf(id) === 'started')
  withdraw()
  await until(() => catalog.summary(id).status === 'completed')
  expect([catalog.list().map((run) => run.id), store.startRequests.ids()]).toEqual([[id], []])
})

test('a reserved request waits for its own host, and a refusal keeps its remedy', async () => {
  const r = quickRig()
  const { startQueue } = r.troupe
  const [reserved, wrong] = [newRunId(), newRunId()]
  await serve(r)
  const withdrawals = [
    startQueue.submit(reserved, asking(r, { isReserved: true })),
    startQueue.submit(wrong, asking(r, { request: { ...toyRequest, evaluator_id: 'x' } })),
  ]
  await until(() => r.troupe.store.startRequests.get(wrong)!.refusal)
  expect(() => startQueue.stateOf(wrong)).toThrow('Use one of: toy-distance')
  expect(startQueue.stateOf(reserved)).toBe('waiting')
  await serve(r, { takesQueue: false, onlyRun: reserved })
  await until(() => startQueue.stateOf(reserved) === 'started')
  for (const withdraw of withdrawals) withdraw()
})

test("with a package installed editable in the terminal's virtualenv, the candidate is measured", async () => {
  const r = quickRig({
    files: { 'pyproject.toml': '', 'src/toy.py': 'value = 7' },
    registration: { command: 'python3', args: ['-c', 'import toy; print({"distance": toy.value})'] },
    moves: [
      async ({ write, shell }) => {
        write({ 'src/toy.py': 'value = 22' })
        return shell('python3 -B -c "import toy; print(toy.value)"')
      },
    ],
  })
  const venv = scratchFolder()
  const record = { url: pathToFileURL(r.root).href, dir_info: { editable: true } }
  writeFiles(venv, { 'lib/python3.12/site-packages/toy-1.dist-info/direct_url.json': JSON.stringify(record) })
  const run = await r.run(
    { mutable_globs: ['src'] },
    { environment: { PATH: process.env.PATH!, VIRTUAL_ENV: venv } },
  )
  expect(run.attempts).toMatchObject([{ metric: 22, hypothesis: '22' }])
})

test("a notice is sent once for a run's end, not for a person's pause, and after a crash by the next host", async () => {
  const log = join(scratchFolder(), 'log')
  const notify = { command: `sh -c 'tr -d "\\n" >> ${log}; echo >> ${log}'` }
  const r = quickRig({ moves: [hang], notify })
  const { id } = await r.start()
  await until(() => r.tasks.length === 1)
  await r.troupe.controls.pause(id, 'person')
  r.moves[0] = setValue(5)
  await r.resume(id)
  await until(() => r.troupe.store.dueNotices.ids().length === 0)
  expect(JSON.parse(readFileSync(log, 'utf8'))).toEqual(await r.troupe.catalog.report(id))

  r.troupe.store.dueNotices.add(id)
  await serve(r)
  await until(() => r.troupe.store.dueNotices.ids().length === 0)
  expect(linesOf(log)).toHaveLength(2)
})

test('a notice that fails is logged without its arguments, and changes nothing', async () => {
  const r = quickRig({ notify: { command: "sh -c 'echo refused >&2; exit 7' secret-address" } })
  const { id, status } = await r.run()
  await until(() => r.troupe.store.dueNotices.ids().length === 0)
  expect([status, r.troupe.catalog.events(id).at(-1)!.text]).toEqual([
    'completed',
    'notify.command failed: Command failed with exit code 7. refused',
  ])
})
