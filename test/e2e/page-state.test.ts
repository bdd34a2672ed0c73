import { expect, test } from 'vitest'
import { bash, call, held, never, say } from '../../scripts/harness/scripted-model.ts'
import { toyJudge } from '../../scripts/harness/toy.ts'
import { until } from '../support/scratch.ts'
import { textOf, valueOf, visit } from './browser.ts'
import { research, stage } from './stage.ts'

test("a chat card keeps to its run through a Stop, a kill and a discard, and the baseline's output is live", async () => {
  const judge = `console.log('epoch 1 of 9'); await new Promise((resolve) => setTimeout(resolve, 600_000))\n${toyJudge}`
  const s = await stage({ profiles: ['web'], files: { 'judge.mjs': judge }, child: never })
  const { web, page, troupe, button, sees, confirm, expectReadable, say: type } = await visit(s)
  const cards = page.locator('.tr-tool')
  const starts = ['first', 'second'].map((tag) =>
    research({ objective: `The ${tag}`, run_tag: tag, mode: 'foreground' }),
  )
  await type(s.plan(starts))
  await button('Open', cards).click()
  const now = troupe.getByRole('region', { name: 'Now' })
  await textOf(now).toMatch(/measuring baseline\s*[1-9]\d* s.*epoch 1 of 9/)
  expect((await s.cli('show', (await s.runs())[0].id)).stdout).toMatch(
    /Now: run, measuringBaseline for .*\n  epoch 1 of 9/,
  )
  await expectReadable()
  await page.keyboard.press('Escape')

  await page.getByRole('button', { name: /^Stop/ }).click()
  await textOf(cards).toMatch(/The first.*Cancelled.*Open$/)
  await type('Go on.')
  await textOf(cards.last()).toMatch(/The second.*Running/)
  await expectReadable()

  web.host.kill('SIGKILL')
  await textOf(cards.last()).toContain('Not known')
  await s.web(Number(new URL(web.url).port))
  await textOf(cards.last()).toMatch(/The second.*Running/)
  await page.reload()
  await textOf(cards.last()).toMatch(/The second.*Running/)
  await textOf(cards.first()).toMatch(/The first.*Cancelled/)

  await button('Open', cards.last()).click()
  await confirm(button('Cancel'), 'Cancel the run')
  await button('Discard').click()
  await sees(/^Discard "The second \(r-\w+\)"\?$/)
  await button('Discard', page.locator('dialog[data-look=question]')).click()
  await button('The first').waitFor()
  await page.keyboard.press('Escape')
  await textOf(cards.last()).not.toMatch(/Running|Open/)
})

test('a match shows what each contestant does, and every view of it has an address', async () => {
  const gate = held()
  const deep = 'packages/one/source/very/deeply/nested/folder/of/components'
  const s = await stage({
    profiles: ['web'],
    files: { 'check.sh': 'seq 1 20000; grep -q yes answer.txt', [`${deep}/first.txt`]: '' },
    child: ({ step, model, body }) => {
      if (!model.endsWith('pro'))
        return step === 0 ? bash(`echo no | tee answer.txt ${deep}/first.txt`) : say('Done.')
      return JSON.stringify(body.messages).includes('echo yes')
        ? gate.script()
        : bash('echo yes > answer.txt')
    },
  })
  const { web, page, troupe, open, button, sees, expectReadable } = await visit(s)
  for (let number = 1; number <= 3; number++) await web.command('/troupe compare toy-distance HEAD')
  const contestants = [{ model: 'deepseek-v4-flash' }, { model: 'deepseek-v4-pro' }]
  await web.ask([call('arena', { objective: 'Say yes', contestants, checks: [{ command: 'sh check.sh' }] })])

  await open()
  await button('Say yes').waitFor()
  await expectReadable()
  await troupe.getByLabel('Search').fill('SAY')
  await troupe.getByLabel('State').selectOption('active')
  await expect.poll(() => troupe.getByRole('rowheader').count()).toBe(1)
  await button('Say yes').click()
  const row = troupe.getByRole('row', { name: /^c2/ })
  await textOf(troupe.getByRole('list', { name: 'Latest actions' }).last()).toContain(
    'bash echo yes > answer.txt',
  )
  const before = await row.textContent()
  await textOf(row).not.toBe(before)
  await textOf(troupe.getByRole('row', { name: /^c1/ })).toContain('Finished')

  await button(/^c1/).click()
  await page.reload()
  await troupe.getByText('The whole log').click()
  await sees(/^\$ sh check\.sh\s+exited with status 1/)
  await button('Last').click()
  await sees('Page 3 of 3')
  expect(page.url()).toContain('.log=3')
  await expectReadable()
  await button('Pause').click()
  await textOf(row).toContain('Paused')
  await button('Resume').click()
  await textOf(row).toContain('Working')

  await button('Changes').click()
  await button(/first\.txt/).click()
  gate.give(say('Done.'))
  await sees('c2 wins')
  await valueOf(troupe.getByLabel('Contestant')).toBe('c1')
  await page.reload()
  await sees(`c1 · deepseek-v4-flash — ${deep}/first.txt`)
  await expectReadable()
  await button('Log').click()
  await sees('c2 (deepseek-v4-pro) is at work.')
  await expectReadable()

  await page.goBack()
  await valueOf(troupe.getByLabel('Contestant')).toBe('c1')
  await page.goBack()
  await sees('The whole log')
  await page.goBack()
  await valueOf(troupe.getByLabel('Search')).toBe('SAY')
  await sees('No run matches.')
  await troupe.getByLabel('Search').fill('')
  await troupe.getByLabel('State').selectOption('')

  await page.setViewportSize({ width: 390, height: 400 })
  const scrollTop = () => page.evaluate("document.querySelector('.tr-dialog main').scrollTop")
  const oldest = troupe.getByRole('rowheader').nth(3).getByRole('button')
  await oldest.scrollIntoViewIfNeeded()
  const place = await scrollTop()
  expect(place).toBeGreaterThan(100)
  await oldest.click()
  await button('Runs').click()
  await expect.poll(scrollTop).toBe(place)
  await page.keyboard.press('Escape')
  await until(() => !page.url().includes('#troupe'))
  await page.goBack()
  await oldest.waitFor()
})
