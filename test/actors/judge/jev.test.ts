import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect, type AddressInfo } from 'node:net'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { redact } from '../../../src/actors/judge/redact.ts'
import { jevKey, startJev, type Fault, type Opinion } from '../../support/jev-server.ts'
import { logOf, turnRig } from '../../support/turn-rig.ts'

beforeEach(() => void vi.stubEnv('no_proxy', '127.0.0.1'))
afterEach(() => void vi.useRealTimers().unstubAllEnvs())

async function jevRig(turn: object = {}, opinion?: Opinion) {
  const jev = await startJev(opinion)
  const rig = turnRig({
    isRepository: false,
    turn: {
      ...jev.settings,
      adaptiveEffort: 'off',
      jevTimeoutMs: 1000,
      maxChildren: 99,
      maxConcurrent: 99,
      ...turn,
    },
    reviewer: () => 'DEFECTS\n- a.js is wrong.',
  })
  const session = await rig.begin()
  let jobs = 0
  /** Who decided, or why Jev did not. */
  async function decide(prompt = `Survey part ${++jobs} of the code. ${'More words. '.repeat(50)}`) {
    await session.delegate(prompt)
    return rig.decisions('delegation').at(-1)!.reason ?? 'jev'
  }
  return { jev, rig, session, decide }
}

const html = '<!DOCTYPE html><title>Blocked</title>'
const tooLarge = { status: 400, body: { detail: { error_type: 'max_tokens_exceeded' } } }
const answers = (noul: unknown) => ({ useful: { type: 'noul', noul }, separate: { type: 'noul', noul } })

const passing: [string, Fault][] = [
  ['http-408', { status: 408 }],
  ['rate-limited', { status: 429, headers: { 'retry-after': '0' } }],
  ['http-500', { status: 500 }],
  ['http-503', { status: 503, headers: { 'retry-after': '0' } }],
  ['http-529', { status: 529 }],
  ['unreachable', 'reset'],
  ['timeout', 'hang'],
  ['malformed-reply', { status: 200, body: html }],
  ['malformed-reply', { status: 200, body: { answers: {} } }],
  ['malformed-reply', { status: 200, body: { answers: answers(7) } }],
]

test.each(passing)('%s is retried once, and then Jev rests for a minute', async (reason, fault) => {
  const { jev, decide } = await jevRig()
  jev.faults.push(fault, undefined, fault, fault)
  expect([await decide(), await decide(), await decide()]).toEqual(['jev', reason, 'resting'])
  expect(jev.requests).toHaveLength(4)
  vi.setSystemTime(Date.now() + 60_000)
  expect(await decide()).toBe('jev')
})

test.each<[string, Fault]>([
  ['authentication', { status: 401, body: { detail: `Bad key ${jevKey}` } }],
  ['authentication', { status: 403, body: { detail: 'No key' } }],
  ['billing', { status: 402, body: { error: { message: 'No credit', code: 402 } } }],
  ['http-404', { status: 404 }],
  ['http-307', { status: 307, headers: { location: '/elsewhere' } }],
])('%s stops Jev for the task, also across a restart', async (reason, fault) => {
  const { jev, rig, decide } = await jevRig()
  jev.faults.push(fault)
  expect([await decide(), await decide()]).toEqual([reason, reason])
  await rig.restart()
  const resumed = await rig.begin('Go on.')
  await resumed.delegate('Survey something else entirely.')
  expect(JSON.stringify(await resumed.finish())).not.toContain(jevKey)
  expect(jev.requests).toHaveLength(1)
  await (await rig.begin()).delegate('Survey something else entirely.')
  expect(jev.requests).toHaveLength(2)
})

test.each<[string, Fault]>([
  ['firewall', { status: 403, body: html }],
  ['http-400', { status: 400, body: { detail: { error_type: 'api_usage_error', message: 'No.' } } }],
  ['http-400', { status: 400, body: { detail: 'No.' } }],
  ['http-415', { status: 415 }],
  ['http-422', { status: 422, body: { detail: [{ loc: ['state'], msg: 'No.', type: 'x' }] } }],
])('%s costs that request only', async (reason, fault) => {
  const { jev, decide } = await jevRig()
  jev.faults.push(fault)
  expect([await decide(), await decide()]).toEqual([reason, 'jev'])
  expect(jev.requests).toHaveLength(2)
})

test.each<Fault>([
  tooLarge,
  { status: 413 },
  { status: 200, body: { answers: answers(1), usage: { truncated: true } } },
])('after %j the request is sent shorter', async (fault) => {
  const { jev, decide } = await jevRig()
  jev.faults.push(fault)
  expect(await decide()).toBe('jev')
  expect(jev.requests[1]!.raw.length).toBeLessThan(jev.requests[0]!.raw.length - 200)
})

test.each<Record<string, string>>([{ 'retry-after': '1' }, { 'retry-after-ms': '1000' }])(
  'a retry honours %j',
  async (headers) => {
    const { jev, decide } = await jevRig()
    jev.faults.push({ status: 503, headers })
    await decide()
    expect(jev.requests[1]!.at - jev.requests[0]!.at).toBeGreaterThanOrEqual(990)
  },
)

test('a long Retry-After becomes a rest of that length', async () => {
  const { jev, decide } = await jevRig()
  jev.faults.push({ status: 529, headers: { 'retry-after': new Date(Date.now() + 300_000).toUTCString() } })
  expect(await decide()).toBe('http-529')
  vi.setSystemTime(Date.now() + 200_000)
  expect([await decide(), jev.requests.length]).toEqual(['resting', 1])
})

test('maxDecisions caps the calls, retries included, and each decision has its cost', async () => {
  const { jev, rig, decide } = await jevRig({ maxDecisions: 3 })
  jev.faults.push({ status: 502 })
  expect([await decide(), await decide(), await decide()]).toEqual(['jev', 'jev', 'max-decisions'])
  expect(rig.decisions('delegation').map(({ by, usd }) => `${by} ${usd}`)).toEqual([
    'jev 0.000042',
    'jev 0.000042',
    'local 0',
  ])
})

test("the key can come from dsh's credentials, and with none Jev is not called", async () => {
  const jev = await startJev()
  const turn = { mode: 'auto', jevEndpoint: jev.settings.jevEndpoint }
  const keyless = turnRig({ turn })
  await keyless.begin()
  expect(keyless.decisions('plan')).toMatchObject([{ by: 'local', reason: 'no-api-key' }])
  expect([jev.requests, jev.refused]).toEqual([[], []])
  await turnRig({ turn, secret: jevKey }).begin()
  expect(jev.requests).toHaveLength(1)
})

test.each(['http://', ''])('a proxy variable of the form %shost:port is honoured', async (scheme) => {
  const { jev, decide } = await jevRig()
  const seen: string[] = []
  const proxy = createServer((request, response) => {
    seen.push(request.url!)
    response.writeHead(402).end()
  }).on('connect', (request, socket) => {
    seen.push(request.url!)
    const upstream = connect(jev.port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'))
    socket
      .pipe(upstream)
      .pipe(socket)
      .on('error', () => {})
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close())
  vi.stubEnv('no_proxy', '').stubEnv(
    'http_proxy',
    `${scheme}127.0.0.1:${(proxy.address() as AddressInfo).port}`,
  )
  await decide()
  expect(seen).toEqual([expect.stringContaining(`127.0.0.1:${jev.port}`)])
})

test('the person hears once that the key is refused, and what to check', async () => {
  const { rig, decide } = await jevRig({ apiKey: 'a key that has expired' })
  await decide()
  await decide()
  expect(rig.warnings).toEqual([expect.stringContaining('Jev refused the key. Check turn.apiKey')])
})

test('a proxy variable that is no address costs only Jev', async () => {
  const { rig, decide } = await jevRig()
  vi.stubEnv('https_proxy', 'no address')
  expect(await decide()).toBe('bad-proxy')
  await rig.restart()
})

test('a placeholder for a key, as a local server takes, is not cut out of the text', () =>
  expect(redact('Run the test.', ['test', 'e'])).toBe('Run the test.'))

test('batches stay within the limits in any script, and a blocked one costs only itself', async () => {
  const { jev, rig, session } = await jevRig({ pressureTokens: 20_000, ceilingRatio: 1 })
  jev.faults.push({ status: 403, body: html })
  for (let n = 0; rig.checkpoints.length === 0; n++)
    await session.bash(`cat ${n}`, { output: logOf(n, 1000).output.replaceAll(' .', '错😀') })
  expect(jev.refused).toEqual([])
  expect(jev.requests.length).toBeGreaterThan(2)
  expect(rig.decisions('relevance')).toMatchObject([
    { by: 'jev', why: expect.stringContaining('(firewall)') },
  ])
})

test('local selection sends Jev none of the context', async () => {
  const { jev, rig, session } = await jevRig({ pressureTokens: 5000, contextSelection: 'local' })
  for (let n = 0; n < 10; n++) await session.bash(`cat ${n}`, logOf(n, 1000))
  expect([rig.checkpoints.length, jev.requests.length]).toEqual([1, 0])
})

test.each([
  [0, 0],
  [4, 1],
])('when Jev puts the remaining work at level %i, there are %i replacements', async (level, replacements) => {
  const { rig, session } = await jevRig({ pressureTokens: 10_000 }, (id) =>
    id === 'remaining' ? level : undefined,
  )
  for (let n = 0; n < 10; n++) await session.bash(`cat ${n}`, logOf(n, 1000))
  expect(rig.checkpoints).toHaveLength(replacements)
})

test("Jev's plan, refusal and route are followed, unless it is unsure", async () => {
  const views: Record<string, number | string> = {
    tag: 'planning',
    thinking: 'always',
    separate: 0.1,
    model: 'glm-5.3',
  }
  const routes = { allowPaidModels: true, modelRoutes: { 'glm-5.3': 'other' } }
  const { rig, session } = await jevRig({ adaptiveEffort: 'high', ...routes }, (id) => views[id])
  expect(rig.status().plan).toEqual({ tag: 'planning', thinking: 'always' })
  expect(await session.delegate('Rework the parser.')).toMatch(
    /10% likely to be independent\. Do the job yourself/,
  )
  views.separate = 0.9
  await session.delegate('Rework the lexer.')
  views.model = 'no idea'
  await session.delegate('Rework the printer.')
  expect(rig.decisions('route')).toMatchObject([
    { by: 'jev', answer: { model: 'glm-5.3' } },
    { reason: 'unsure', answer: { model: 'deepseek-flash' } },
  ])
})

test.each([
  [0.2, null, ['checkable']],
  [0.8, 0.5, ['checkable', 'quality']],
])('a report that is %d checkable gets the quality %s', async (checkable, quality, asked) => {
  const { jev, rig, session } = await jevRig({}, (id) => (id === 'checkable' ? checkable : 1))
  await session.write('a.js', 'two\n')
  await session.turn.stopping()
  await session.write('a.js', 'three\n')
  await session.finish()
  expect(jev.requests.flatMap(({ questions }) => Object.keys(questions))).toEqual(asked)
  expect(rig.troupe().store.lessons.in(rig.root)).toMatchObject([{ quality }])
})

test('the key and the secrets of the environment are not sent', async () => {
  vi.stubEnv('DEPLOY_TOKEN', 'an ordinary phrase')
  const { jev, decide } = await jevRig()
  await decide(`Survey why ${jevKey} and an ordinary phrase are refused.`)
  expect(jev.requests[0]!.raw).toContain('Survey why [redacted] and [redacted] are refused.')
})

const filler = 'aB3'.repeat(8)

test.each([
  [`OPENAI_API_KEY=${filler}`, 'OPENAI_API_KEY=[redacted]'],
  ['"password": "two words"', '"password": [redacted]'],
  [`secret_key: ${filler}\r\nnext`, 'secret_key: [redacted]\r\nnext'],
  [`-H "Authorization: Bearer ${filler}"`, '-H "Authorization: Bearer [redacted]"'],
  ['postgres://app:pa55@db.test/main', 'postgres://app:[redacted]@db.test/main'],
  [`use ghp_${filler} or sk-${filler}`, 'use [redacted] or [redacted]'],
  [`a -----BEGIN RSA PRIVATE KEY-----\n${filler}`, 'a [redacted]'],
  [`21: ${filler.repeat(3)}\r\n22: ${filler.repeat(3)}=`, '21: [redacted]\r\n22: [redacted]'],
  [`Authorization: token ${filler}`, 'Authorization: token [redacted]'],
  [`login --password ${filler} --api-key $KEY_NAME`, 'login --password [redacted] --api-key $KEY_NAME'],
  ['const token = readToken(input)', 'const token = readToken(input)'],
])('%j is sent as %j', (text, sent) => expect(redact(text, [])).toBe(sent))
