import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { bash, say } from '../../scripts/harness/scripted-model.ts'
import { jevKey, startJev } from '../support/jev-server.ts'
import { until } from '../support/scratch.ts'
import { browse } from './browser.ts'
import { stage } from './stage.ts'
import { turnStage } from './turn-stage.ts'

const edit = (text: string) => bash(`echo ${text} > a.js`)

async function visitSettings(s: Awaited<ReturnType<typeof turnStage>>) {
  await s.web().rpc('workspace.create', { path: s.root })
  const browser = await browse(s.web().url)
  await browser.page.getByRole('button', { name: 'Settings' }).click()
  await browser.button('Troupe', browser.page.getByRole('dialog')).click()
  const row = (name: string) => browser.page.getByRole('group', { name, exact: true })
  async function enter(name: string, text: string) {
    await row(name).locator('input').fill(text)
    await browser.page.keyboard.press('Enter')
  }
  return { ...browser, row, enter }
}

test('a setting takes effect with no restart, and a learning proposal is approved', async () => {
  const s = await turnStage('web', {
    files: { 'a.js': '' },
    turn: { learning: 'manual' },
    reviewer: () => say('DEFECTS\n- a.js is wrong.'),
  })
  await s.run('Edit it.', [edit('one')])
  expect(s.requestsOf('reviewer')).toEqual([])
  const { page, button, sees, row, enter, say: type } = await visitSettings(s)

  await row('Mode').getByRole('combobox').selectOption('auto')
  await sees('Edited here', row('Mode'))
  await enter('Ceiling', '0.5')
  await sees(/refused[^]*>=1/, row('Ceiling'))
  await enter('Threshold', '32,000')
  await button('Reset', row('Threshold')).click()
  await expect.poll(() => row('Threshold').locator('input').inputValue(), { timeout: 20_000 }).toBe('64000')
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click()

  s.script([edit('two'), say('Done.'), edit('three')])
  await type('Fix it.')
  await page.getByRole('button', { name: /\/64K · Approval needed/ }).click()
  const card = page.getByRole('dialog', { name: 'This task' })
  await sees('Not reviewed', card)
  await sees('0.50', card)
  await button('Approve', card).click()
  await sees('0.60', card)
  expect((await s.status()).ledger).toMatchObject([{ role: 'reviewer', weight: 0.6 }])
  await button('Statechart and timeline', card).click()
  await button(/^review\.reviewing/).click()
  await page.locator('[data-state="running.open.review.reviewing"][data-active=true]').waitFor()
})

test('a stored key is not sent to a changed endpoint until it is entered again, and never to the page', async () => {
  const [first, second] = [await startJev(), await startJev()]
  const s = await turnStage('web', { turn: first.settings })
  await s.run('Plan it.', [])
  const { page, sees, row, enter, button } = await visitSettings(s)
  const bodies: Promise<string>[] = []
  page.on('response', (response) => {
    if (response.url().includes('troupe/call')) bodies.push(response.text().catch(() => ''))
  })
  const calls = async () => (
    await s.run('Plan it.', []),
    [first, second].map(({ requests, refused }) => requests.length + refused.length)
  )

  await enter('Jev endpoint', second.settings.jevEndpoint)
  await sees('Enter it again', row('Jev key'))
  expect(await calls()).toEqual([1, 0])
  await enter('Jev key', ` ${jevKey} `)
  await sees('Entered here', row('Jev key'))
  expect(await calls()).toEqual([1, 1])
  await enter('Jev endpoint', `${second.settings.jevEndpoint}/other`)
  await sees('Enter it again', row('Jev key'))
  expect(await calls()).toEqual([1, 1])
  await button('Reset', row('Jev endpoint')).click()
  await sees('Config', row('Jev key'))
  expect(await calls()).toEqual([2, 1])
  expect((await Promise.all(bodies)).join()).toMatch(new RegExp(`^(?!.*${jevKey}).*withheld`))
})

test('a request from another origin is refused, and so is bad input', async () => {
  const s = await stage({ profiles: ['web'] })
  const { url } = await s.web()
  const post = (payload: object, headers = {}) =>
    fetch(`${url}/troupe/call`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ type: 'client-request', rpcId: 'test', method: 'call', payload }),
    })
  const answer = async (method: string, input: object) =>
    ((await (await post({ method, input })).json()) as any).result.value
  const change = { method: 'edit', input: { name: 'mode', value: 'auto' } }
  await until(async () => (await post({ method: 'settings' })).ok)

  expect((await post(change, { origin: 'http://127.0.0.1:1' })).status).toBe(403)
  expect((await answer('settings', {})).data.edited).toEqual([])
  expect((await post(change, { origin: url })).status).toBe(200)
  expect((await answer('settings', {})).data.edited).toEqual(['mode'])
  for (const [method, input] of [
    ['constructor', {}],
    ['edit', { name: 'recordFile', value: 'x' }],
    ['run', { id: 7 }],
  ] as const)
    expect((await answer(method, input)).reason).toContain('not valid')
})

test('the bundle is small, and requires only what every host lends', () => {
  const bundle = readFileSync(
    join(inject('templateHome'), 'profiles/web/node_modules/dsh-troupe/lib/client.js'),
    'utf8',
  )
  expect(Buffer.byteLength(bundle)).toBeLessThan(500_000)
  const required = new Set([...bundle.matchAll(/\brequire\(([^)]*)\)/g)].map(([, name]) => name))
  expect(required).toEqual(new Set(['"react"', '"react/jsx-runtime"']))
})
