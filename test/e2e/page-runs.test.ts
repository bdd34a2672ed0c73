import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buildSync } from 'esbuild'
import { expect, onTestFinished, test } from 'vitest'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { attemptOf, bash, call, held, never, say } from '../../scripts/harness/scripted-model.ts'
import { candidate, toyJudge } from '../../scripts/harness/toy.ts'
import { until } from '../support/scratch.ts'
import { phone, visit } from './browser.ts'
import { proposes, research, stage } from './stage.ts'

type Box = Record<'x' | 'y' | 'width' | 'height', number>
const isWithin = (a: Box, b: Box) =>
  a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height

const markup = '<img src=x onerror="throw 1">'

test('a match is started, watched, compared and applied', async () => {
  const gate = held()
  const s = await stage({
    profiles: ['web'],
    files: { 'answer.txt': 'no\n' },
    child: async ({ step, model }) => {
      if (step > 0) return gate.script()
      return bash(`echo '${model.endsWith('pro') ? `yes ${markup}` : 'maybe'}' > answer.txt`)
    },
  })
  const { page, troupe, open, button, sees, confirm, expectReadable } = await visit(s)
  await open()
  await sees('Nothing has run yet')
  await expectReadable()
  await button('Start a match').click()
  await troupe.getByLabel('Task').fill('Say yes')
  await troupe.getByLabel('Check 1').fill('grep yes answer.txt | head')
  await sees('commands run without a shell')
  expect(await button('Start').isDisabled()).toBe(true)
  await troupe.getByLabel('Check 1').fill('grep yes answer.txt')
  await button('Start').click()

  await sees(/bash echo 'maybe'/)
  gate.give(say(markup))
  await sees("c2 wins with 100%, against the base's 0%.")
  await button('c2 · deepseek-v4-pro').click()
  await sees(markup)
  await button('Changes').click()
  await troupe.getByLabel('Compare with').selectOption('c1')
  await expect
    .poll(() => troupe.locator('[data-kind=added] [data-sign]').allTextContents(), { timeout: 20_000 })
    .toEqual([`yes ${markup}`, 'maybe'])
  expect(await troupe.locator('img').count()).toBe(0)
  await expectReadable()

  await button('Overview').click()
  await button('Apply').first().click()
  await sees('Apply the change of c2 (deepseek-v4-pro)?')
  await expectReadable()
  await page.keyboard.press('Escape')
  expect(s.read('answer.txt')).toBe('no\n')
  await confirm(button('Apply').first(), 'Apply')
  expect(s.read('answer.txt')).toBe(`yes ${markup}\n`)
  await button('Undo').click()
  await until(() => s.read('answer.txt') === 'no\n')
  await confirm(button('Discard'), 'Discard')
  await sees('Nothing has run yet')
})

test('a match on a feature shows its matrix, and gets another round', async () => {
  const s = await stage({
    profiles: ['web'],
    files: { 'check.sh': 'for each in test/*; do sh $each || exit 1; done', 'test/old': 'true' },
    child: ({ step, model, text }) => {
      if (step % 2 === 1) return say('Done.')
      if (text.includes('Now say more')) return bash('echo more > more')
      const word = model.endsWith('pro') ? 'yes' : 'y'
      return bash(
        `echo ${word} > answer; echo 'grep ${word} answer || ! echo "AssertionError: <b>no</b>"' > test/new`,
      )
    },
  })
  const { troupe, open, button, sees, expectReadable } = await visit(s)
  await open()
  await button('Start a match').click()
  await troupe.getByLabel('Task').fill('Say yes')
  await troupe.getByLabel('Check 1').fill('sh check.sh')
  await troupe.getByLabel('Hidden tests').fill('nowhere')
  await sees('The hidden nowhere is not in')
  await troupe.getByLabel('Hidden tests').fill('')
  await button('+ Add a judge').click()
  await button('Start').click()

  await sees('The win rests on the cross-tests: c2 passes 2 of 2')
  await sees('AssertionError: <b>no</b>')
  await button('The tests of c1 pass on c2').click()
  await troupe.getByText('The whole log').click()
  await sees(/^yes$/m)
  await troupe.getByText('Standings in this repository').click()
  await sees('1/1 · 100%')
  await expectReadable()

  await button('Another round').click()
  await troupe.getByLabel('What to do next').fill('Now say more')
  await troupe.getByLabel('Where they start').selectOption('c2')
  await button('Start the round').click()
  await sees('Round 2, from the result of c2: Now say more')
  await sees('c1, c2 are tied')
})

test("the page shows the attempts' tree, the notes and the hold-out, and a person keeps an attempt", async () => {
  const tools = [call('update_notes', { learned: 'Go <b>down</b>' }), call('start_from', { attempt: 1 })]
  const s = await stage({
    profiles: ['web'],
    files: { 'holdout.mjs': toyJudge.replace('- 3', '- 9') },
    registration: { holdout: { command: 'node', args: ['holdout.mjs'], files: ['holdout.mjs'] } },
    child: (request) => {
      const [attempt, { step }] = [attemptOf(request), request]
      if (attempt < 3) return proposes(9, 4)(request)
      return tools[step] ?? proposes(0, 0, 8)({ ...request, step: step - tools.length })
    },
  })
  const { web, troupe, open, button, sees, confirm, expectReadable } = await visit(s)
  await web.ask([research({ max_experiments: 3, mode: 'foreground' })])
  await open()
  await button(/Bring the value/).click()
  await sees('The gain did not show on the hold-out.')
  await sees('Attempt 1 does better on the hold-out, at 0.')
  await sees('Go <b>down</b>')
  await button('Attempt 3, from 1: Rejected 5').click()
  await sees('It started from attempt 1.')
  await expectReadable()

  await button(/^Attempt 1, from 0/).click()
  await sees('It started from the baseline.')
  await confirm(button('Keep'), 'Keep')
  await sees('by hand')
  await sees('The gain held in the final runs.')
  await confirm(button('Measure again'), 'Measure')
  await troupe.getByRole('heading', { name: /^Compare r-\w+\/1 with/ }).waitFor()
})

test('an evaluator is registered in the page, and its run carries on after a SIGKILL', async () => {
  let isHeld = true
  const s = await stage({
    profiles: ['web'],
    child: (request) => (isHeld && attemptOf(request) === 2 ? never() : proposes(6, 5, 4)(request)),
  })
  // Even with the sandbox off in the config, an evaluator from the page is confined.
  await s.reconfigure({ config: { workspace: { sandbox: false } } })
  writeFiles(s.root, { 'escape.sh': `touch ${s.scratch}/escaped && echo '{"distance": 1}'` })
  const { web, page, troupe, open, button, sees, confirm, expectReadable } = await visit(s)
  await open()
  await button('New research').click()
  await button('New evaluator').click()
  const form = page.getByRole('dialog', { name: /^(New|Edit the) evaluator$/ })
  await form.getByLabel('ID').fill('mine')
  await form.getByLabel('Metric', { exact: true }).fill('distance')
  await form.getByLabel('Its files').fill('judge.mjs')
  await form.getByLabel('Command', { exact: true }).fill('sh escape.sh')
  await button('Save and try', form).click()
  await sees(/Permission denied|Read-only file system/, form)
  await form.getByLabel('Command', { exact: true }).fill('node judge.mjs')
  await button('Save and try', form).click()
  await sees('distance = 7. It was the same in 4 runs.', form)
  await button('Save', form).click()
  await button('New evaluator').click()
  await form.getByLabel('ID').fill('mine')
  await sees('Another evaluator has this id.', form)
  await button('Back', form).click()

  await troupe.getByLabel('Objective').fill('Get closer')
  await troupe.getByLabel('Files that may change').fill('candidate.json')
  await troupe.getByLabel('Attempts').fill('2')
  await button('Start').click()
  await sees('Set the value to 6')
  await troupe.getByLabel('Guidance').fill('Go gently.')
  await page.keyboard.press('Enter')
  await sees('Guidance: Go gently.')

  web.host.kill('SIGKILL')
  await sees('dsh is not answering')
  isHeld = false
  await s.web(Number(new URL(web.url).port))
  await sees('Improved')
  expect(await troupe.getByText('dsh is not answering').count()).toBe(0)
  await sees('What the verdict rests on: 8 final runs')
  expect(await troupe.locator('circle[data-mark=kept]').count()).toBe(2)
  expect(s.childRequests().at(-1)!.text).toContain('Go gently.')

  await button('Extend').click()
  await page.getByLabel('More attempts', { exact: true }).fill('1')
  await expectReadable()
  await button('Extend', page.locator('dialog[data-look=question]')).click()
  await button('Set the value to 4').click()
  await sees('{ "value": 4 }')
  await sees('evaluator-1.log')
  await expectReadable()
  await button('Report').click()
  await sees('**Verdict: improved. In 4 fresh pairs')
  await expectReadable()
  await confirm(button('Apply'), 'Apply')
  expect(s.read('candidate.json')).toBe(candidate(4))

  await button('Statecharts').click()
  await troupe.locator('[data-state=completed][data-active=true]').waitFor()
  await button(/^attempt-1/).click()
  await button(/^measuring/).click()
  const lit = troupe.locator('[data-state="running.measuring"][data-active=true]')
  await lit.waitFor()
  await expectReadable()
  await page.setViewportSize(phone)
  await expect
    .poll(async () =>
      isWithin((await lit.boundingBox())!, (await troupe.locator('.tr-diagram').boundingBox())!),
    )
    .toBe(true)
})

test('in Chinese and by keyboard, a run that failed closed shows its remedy, and resumes', async () => {
  const s = await stage({ profiles: ['web'], child: never })
  const { web, page, button, sees, confirm } = await visit(s, 'zh-CN')
  await web.ask([research()])
  await until(() => s.childRequests().length > 0)
  const press = async (name: string) => (await button(name).focus(), page.keyboard.press('Enter'))
  await page.getByRole('button', { name: 'Troupe', exact: true }).first().focus()
  await page.keyboard.press('Enter')
  await press('暂停')
  await sees('已暂停')
  writeFiles(s.root, { 'judge.mjs': '' })
  await press('继续')
  await sees(/评估器的 judge\.mjs 在运行开始后发生了变化[^]*请恢复原状/)
  writeFiles(s.root, { 'judge.mjs': toyJudge })
  await press('继续')
  await sees('运行中')
  await confirm(button('取消'), '取消运行')
  await sees('已取消')
  await page.keyboard.press('Escape')
  expect(await page.evaluate('document.activeElement.ariaLabel')).toBe('Troupe')
})

test('the inspector gets running actors only on a click, and no secret', async () => {
  const contents =
    "import { createBrowserReceiver } from '@statelyai/inspect'; window.events = []; createBrowserReceiver().subscribe((event) => events.push(event))"
  const script = buildSync({ stdin: { contents, resolveDir: projectRoot }, bundle: true, write: false })
    .outputFiles[0]!.text
  let visits = 0
  const receiver = createServer((request, response) =>
    response.end(
      request.url === '/script' ? script : (visits++, '<!doctype html><script src="/script"></script>'),
    ),
  )
  await once(receiver.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => receiver.close().closeAllConnections())

  const gate = held()
  const s = await stage({
    profiles: ['web'],
    files: { 'PLANTED.txt': 'PLANTED' },
    registration: { args: ['judge.mjs', 'PLANTED-argument'], environment: { TOKEN: 'PLANTED-token' } },
    config: { web: { inspectorUrl: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}/` } },
    child: ({ step }) => (step === 0 ? gate.script() : say('PLANTED-hypothesis')),
  })
  const { page, button, sees, say: type } = await visit(s)
  await type(
    s.plan([
      research({
        objective: 'PLANTED-objective',
        mutable_globs: ['PLANTED.txt'],
        max_experiments: 1,
        mode: 'foreground',
      }),
    ]),
  )
  await until(() => s.childRequests().length > 0)
  await button('Open', page.locator('.tr-tool')).click()
  await button('Statecharts').click()
  await button(/Open in Stately/).waitFor()
  expect(visits).toBe(0)
  await page.evaluate('window.realOpen = open; open = () => null; 0')
  await button(/Open in Stately/).click()
  await sees("The browser blocked the inspector's window.")
  await page.evaluate('open = realOpen; 0')

  const [popup] = await Promise.all([page.waitForEvent('popup'), button(/Open in Stately/).click()])
  const received = async () => JSON.stringify(await popup.evaluate('window.events'))
  await expect.poll(received, { timeout: 30_000 }).toContain('"proposing"')
  gate.give(bash('echo PLANTED-code > PLANTED.txt'))
  await expect
    .poll(received, { timeout: 30_000 })
    .toMatch(/\/run"[^{]*{"type":"[^"]*"},"snapshot":{"status":"done","value":"completed"/)
  const events: any[] = JSON.parse(await received())
  const actors = events.filter(({ type: kind }) => kind === '@xstate.actor')
  expect(
    actors.map(({ name, definition, parentId }) => [name, JSON.parse(definition).id, parentId !== undefined]),
  ).toEqual([
    ['run', 'research', false],
    ['attempt-1', 'attempt', true],
  ])
  for (const secret of ['PLANTED', s.scratch, 'judge.mjs']) expect(await received()).not.toContain(secret)
})
