import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { bash, call, held, never, say } from '../../scripts/harness/scripted-model.ts'
import { jevKey, startJev } from '../support/jev-server.ts'
import { until } from '../support/scratch.ts'
import { browse, phone, textOf, valueOf } from './browser.ts'
import { stage } from './stage.ts'
import { turnStage } from './turn-stage.ts'

const edit = (text: string) => bash(`echo ${text} > a.js`)

async function visitSettings(s: Awaited<ReturnType<typeof turnStage>>) {
  await s.web().rpc('workspace.create', { path: s.root })
  const browser = await browse(s.web().url)
  async function openSettings() {
    await browser.page.getByRole('button', { name: 'Settings' }).click()
    await browser.button('Troupe', browser.page.getByRole('dialog')).click()
  }
  await openSettings()
  const row = (name: string) => browser.page.getByRole('group', { name, exact: true })
  async function enter(name: string, text: string) {
    await row(name).locator('input').fill(text)
    await browser.page.keyboard.press('Enter')
  }
  return { ...browser, row, enter, openSettings }
}

test('settings offer choices, refuse what is ambiguous, and lose nothing that was typed', async () => {
  const s = await turnStage('web', { turn: { mode: 'single' } })
  await s.run('Hello.', [])
  const browser = await visitSettings(s)
  const { page, open, button, sees, row, enter, openSettings, expectReadable, say: type } = browser
  const choices = (name: string) => row(name).getByRole('option').allTextContents()
  await row('Advisor').waitFor()
  expect(await choices('Advisor')).toEqual(['off', 'auto', 'deepseek-v4-flash', 'deepseek-v4-pro'])
  expect(await choices('Thinking effort')).toContain('max')

  await enter('Ceiling', '0.5')
  await sees('Give a number of 1 or more.', row('Ceiling'))
  await enter('Most added cost', '0,050')
  await sees('Write a plain number', row('Most added cost'))
  await button('+ Add a route', row('Model routes')).click()
  await row('Model routes').getByLabel('Model id 1').fill('unlisted')
  await page.keyboard.press('Enter')
  await expect.poll(() => choices('Reviewer'), { timeout: 20_000 }).toContain('unlisted')
  await expectReadable()
  for (const name of ['Ceiling', 'Most added cost']) await button('Undo', row(name)).click()

  await enter('Threshold', '32,000')
  await valueOf(row('Threshold').locator('input')).toBe('32000')
  await enter('Tail', '40000')
  await sees('must be smaller than the threshold (32000)', row('Tail'))
  await button('Reset', row('Threshold')).click()
  await textOf(row('Tail')).not.toContain('must be smaller')
  await valueOf(row('Threshold').locator('input')).toBe('64000')
  expect(await row('Threshold').locator('input:focus').count()).toBe(1)

  const toast = page.locator('.tr-toast')
  await row('Tail').locator('input').fill('70000')
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click()
  await sees('Tail was not saved. The tail (70000) must be smaller than the threshold (64000).', toast)
  await openSettings()
  await row('Jev key').locator('input').fill('half-typed')
  await page.keyboard.press('Escape')
  await sees('Jev key was not saved.', toast)
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).toMatch(/^(?!.*half-typed).*70000/)
  await expectReadable()
  await button('Discard it', toast).click()

  await open()
  await button('Settings').click()
  await enter('Ceiling', 'lots')
  await sees('Write a plain number', row('Ceiling'))
  await page.reload()
  await valueOf(row('Ceiling').locator('input')).toBe('lots')
  await expectReadable()
  await page.goBack()
  await button('Discard it', toast).click()
  await page.keyboard.press('Escape')

  s.script([])
  await type('Hello again.')
  await textOf(page.locator('.tr-chip')).toMatch(/^[\d.]+K$/)
  await page.locator('.tr-chip').click()
  await sees(
    'In this mode, Troupe leaves the context to dsh.',
    page.getByRole('dialog', { name: 'This task' }),
  )
})

test("the chip's card follows a review, its lessons, a /compact and a kill", async () => {
  const verdict = held()
  const finding = { file: 'a.js', line: 1, severity: 'minor', problem: 'It holds <b>a word</b>.' }
  const report = call('report_review', { approved: true, findings: [finding] })
  const s = await turnStage('web', {
    files: { 'a.js': '' },
    turn: { learning: 'manual', reviewRounds: 2 },
    reviewer: () => (s.requestsOf('reviewer').length > 2 ? report : verdict.script()),
  })
  await s.run('Edit it.', [edit('one')])
  expect(s.requestsOf('reviewer')).toEqual([])
  const { page, troupe, button, sees, row, expectReadable, say: type } = await visitSettings(s)
  await row('Mode').getByRole('combobox').selectOption('auto')
  await sees('Edited here', row('Mode'))
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click()

  s.script([
    edit('two'),
    say('Done.'),
    edit('three'),
    say('Done.'),
    edit('four'),
    say('filler '.repeat(5000)),
  ])
  await type('Fix it.')
  const [chip, card] = [page.locator('.tr-chip'), page.getByRole('dialog', { name: 'This task' })]
  await textOf(chip).toContain('Under review')
  await chip.click()
  await textOf(card).toMatch(/^(?!.*Not reviewed).*Under review/)
  await page.keyboard.press('Escape')
  verdict.give(say('DEFECTS\n- a.js is wrong.'))

  await textOf(chip).toMatch(/\/64K · Approval needed/)
  await expect.poll(async () => (await s.status()).status, { timeout: 20_000 }).toBe('completed')
  await page.setViewportSize(phone)
  const send = page.getByRole('button', { name: /^Send/ })
  await expect
    .poll(() => send.evaluate((element) => element.getBoundingClientRect().right), { timeout: 20_000 })
    .toBeLessThanOrEqual(phone.width)
  await chip.focus()
  await page.keyboard.press('Enter')
  await page.keyboard.press('Enter')
  await expect.poll(() => button('Approve', card).count()).toBe(2)
  await expectReadable()
  const { x, y, width } = (await card.boundingBox())!
  await page.mouse.click(x + width - 3, y + 60)
  await button('Approve', card).first().click()
  await sees('0.60', card)
  await button('Reject', card).click()
  await button('Reject', card).waitFor({ state: 'detached' })
  expect(await card.locator(':focus').count()).toBe(1)
  expect((await s.status()).ledger).toMatchObject([{ role: 'reviewer', weight: 0.6 }])
  await button('Review now', card).click()
  await textOf(card).toContain('Minor a.js:1 It holds <b>a word</b>.')
  await expectReadable()
  await page.keyboard.press('Escape')

  const { session } = await s.status()
  await page.setViewportSize({ width: 1280, height: 900 })
  s.script([say('Fine.')])
  await type('Go on.')
  await expect.poll(async () => (await s.status()).request, { timeout: 20_000 }).toBe('Go on.')
  await expect.poll(async () => (await s.status()).status, { timeout: 20_000 }).toBe('completed')
  const large = (await s.status()).context.tokens
  const size = await chip.textContent()
  await s.web().command('/compact', session)
  await textOf(chip).not.toBe(size)
  expect((await s.status()).context.tokens).toBeLessThan(large - 3000)

  s.script([never])
  await type('Hang.')
  await expect.poll(async () => (await s.status()).request, { timeout: 20_000 }).toBe('Hang.')
  await chip.click()
  await sees('Running', card)
  await button('Statechart and timeline', card).click()
  await textOf(button(/^turn/)).toBe('turnrunning')
  await expectReadable()
  const port = Number(new URL(s.web().url).port)
  await s.stop('SIGKILL')
  await sees('Not known')
  await s.startWeb(port)
  await sees('Interrupted')
  await button('Turns').click()
  await textOf(troupe.getByRole('row', { name: /^Hang/ })).toContain('Interrupted')
  await expectReadable()
  await button('Fix it.').click()
  await button(/^review\.reviewing(?!OnDemand)/)
    .first()
    .click()
  await page.locator('[data-state="running.open.review.reviewing"][data-active=true]').waitFor()
  await button('Decisions and spend').click()
  await expectReadable()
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

  await enter('Jev endpoint', 'jev.example/v1')
  await sees('Give the whole address', row('Jev endpoint'))
  await enter('Jev key', 'meant-for-the-new-endpoint')
  await sees('The endpoint above is not saved', row('Jev key'))
  await sees('Config', row('Jev key'))

  await enter('Jev endpoint', second.settings.jevEndpoint)
  await sees('Enter it again', row('Jev key'))
  expect(await calls()).toEqual([1, 0])
  await enter('Jev key', 'wrong')
  await sees('Entered here', row('Jev key'))
  expect(await calls()).toEqual([1, 1])
  await sees('Jev refused the key.', row('Jev key'))
  await enter('Jev key', ` ${jevKey} `)
  await textOf(row('Jev key')).not.toMatch(/refused|Not saved/)
  expect(await calls()).toEqual([1, 2])
  await enter('Jev endpoint', `${second.settings.jevEndpoint}/other`)
  await sees('Enter it again', row('Jev key'))
  expect(await calls()).toEqual([1, 2])
  await button('Reset', row('Jev endpoint')).click()
  await sees('Config', row('Jev key'))
  expect(await calls()).toEqual([2, 2])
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

  const missing = { method: 'run', input: { id: 'r-00000000' } }
  expect((await answer(missing.method, missing.input)).reason).toMatch(/^There is no run "r-00000000"/)
  const coded = ((await (await post({ ...missing, codes: true })).json()) as any).result.value
  expect(coded.reason.code).toBe('There is no run "{0}" in {1}.')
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
