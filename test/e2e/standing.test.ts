import { crc32, deflateSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { configure } from '../../scripts/harness/dsh.ts'
import { call, say, together } from '../../scripts/harness/scripted-model.ts'
import { turnStage } from './turn-stage.ts'

const lines = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => line(n + 1)).join('\n')
const rules = lines(
  12,
  (n) => `Rule ${n}: ${`never forget point ${n} of the house style. `.repeat(8)}\n`,
).trim()
const folderRules = lines(6, (n) => `- In this folder, case ${n} needs its own migration.`)
const decisions = [
  'We will use SQLite, not Postgres, because it must run offline.',
  '我们采用轮询，而不是推送，因为防火墙会拦截。',
]
const files = {
  '.dsh/skills/house/SKILL.md': `---\nname: house\ndescription: The house style.\n---\n${rules}\n`,
  'db/AGENTS.md': folderRules,
  'db/schema.sql': 'CREATE TABLE a (id);\n',
  ...Object.fromEntries(
    Array.from({ length: 80 }, (_, file) => [
      `src/f${file}.py`,
      lines(130, (n) => `value_${file}_${n} = compute(${n * file}, "some text to read")`),
    ]),
  ),
}
const todos = (jobs: string[]) =>
  call('todo_write', {
    todos: jobs.map((content, n) => ({ content, status: n === 0 ? 'in_progress' : 'pending' })),
  })
const jobs = ['Split the parser', 'Add the index', '更新文档', 'Run the slow tests']
const list = (contents: string[]) =>
  contents.map((content, n) => `- [${n === 0 ? 'in_progress' : 'pending'}] ${content}`).join('\n')
const readings = Array.from({ length: 80 }, (_, n) => call('read', { file_path: `src/f${n}.py` }))

/** One grey pixel. */
function png() {
  function chunk(type: string, data: Buffer) {
    const body = Buffer.concat([Buffer.from(type), data])
    const word = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex')
    return Buffer.concat([word(data.length), body, word(crc32(body))])
  }
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.from('00000001000000010800000000', 'hex')),
    chunk('IDAT', deflateSync(Buffer.from([0, 128]))),
    chunk('IEND', Buffer.alloc(0)),
  ]).toString('base64')
}

test('at the default thresholds, what governs the work outlasts 80 readings, a kill and a /compact', async () => {
  const s = await turnStage('web', { files })
  const models = [{ id: 'deepseek-v4-flash', inputModalities: ['text', 'image'] }, { id: 'deepseek-v4-pro' }]
  await configure(s.home, 'web', {}, [{ id: 'llm-deepseek', config: { models } }])
  const last = () => s.requestsOf('executor').at(-1)!
  const checkpoint = () => /Checkpoint by Troupe[^]*?<\/compacted-summary>/.exec(last().text)![0]
  await s.run('Hello.', [say('Hello.')])
  const image = { type: 'image', mediaType: 'image/png', data: png() }
  await s.begin(
    'Build this.',
    [
      todos(['An early idea']),
      together(
        say(decisions.join(' ')),
        call('skill', { name: 'house' }),
        call('read', { file_path: 'db/schema.sql' }),
      ),
      todos(jobs),
      ...readings,
    ],
    [image],
  )
  await s.idle()
  for (const part of [list(jobs), rules, folderRules, ...decisions]) expect(checkpoint()).toContain(part)
  expect(checkpoint()).not.toContain('An early idea')
  expect(last().images).toBe(0)

  const [, id] = /`recall` "(\d+)" shows what they attached/.exec(checkpoint())!
  await s.stop('SIGKILL')
  await s.run('Look again.', [call('recall', { ids: [id] }), todos(jobs.slice(1)), ...readings.slice(0, 3)])
  expect(last().images).toBe(1)

  // dsh's own summary replaces the newer list, which Troupe has not archived yet.
  expect(await s.web().command('/compact', s.sessionId())).toMatchObject({ kind: 'success' })
  const textOnly = { provider: 'deepseek-official', model: 'deepseek-v4-pro' }
  await s.web().rpc('session.selectModel', { sessionId: s.sessionId(), ...textOnly })
  await s.run('Go on.', [...readings.slice(0, 55), call('recall', { ids: [id] })])
  for (const part of [`todo list\n${list(jobs.slice(1))}`, rules]) expect(checkpoint()).toContain(part)
  expect(last().toolResults.at(-1)).toContain('cannot be shown images')
  expect((await s.status()).status).toBe('completed')
})

test('a skill that dsh pruned after an overflow is whole in the next checkpoint', async () => {
  const long = lines(4, () => rules)
  const skill = { '.dsh/skills/long/SKILL.md': `---\nname: long\ndescription: A long style.\n---\n${long}\n` }
  const s = await turnStage('headless', {
    files: { ...files, ...skill },
    turn: { pressureTokens: 45_000, ceilingRatio: 1 },
  })
  const overflow = { status: 400, error: "This model's maximum context length is 9 tokens." }
  await s.run('Build it.', [
    call('skill', { name: 'long' }),
    ...readings.slice(0, 3),
    overflow,
    ...readings.slice(3, 30),
  ])
  expect(s.model.requests.some(({ text }) => text.includes('tool result middle pruned'))).toBe(true)
  expect(/Checkpoint by Troupe[^]*/.exec(s.requestsOf('executor').at(-1)!.text)![0]).toContain(long)
})
