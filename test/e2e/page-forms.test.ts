import { expect, test } from 'vitest'
import { writeFiles } from '../../scripts/harness/repository.ts'
import { never } from '../../scripts/harness/scripted-model.ts'
import { toyJudge } from '../../scripts/harness/toy.ts'
import { textOf, valueOf, visit } from './browser.ts'
import { stage } from './stage.ts'

test('a form says what is wrong beside each field, and keeps what was typed', async () => {
  const s = await stage({ profiles: ['web'], child: never })
  const { page, troupe, open, button, sees, noteOf, expectReadable } = await visit(s)
  const field = (label: string) => troupe.getByLabel(label, { exact: true })
  await open()
  await button('New research').click()
  await sees('Fill in or correct: Objective, Files that may change.')

  const mistakes = [
    ['Attempts', '2.5', 'Give a whole number.'],
    ['At once', '99', '99 is above the limit of 8.'],
    ['Budget in dollars', '0,050', 'Write a plain number'],
    ['Name', 'two words', 'Use a name of letters, digits and dashes.'],
    ['Files that may change', 'scr/**', 'No file matches scr/**.'],
  ] as const
  for (const [label, typed] of mistakes) await field(label).fill(typed)
  await field('Objective').fill('Get closer')
  for (const [label, , words] of mistakes) await textOf(noteOf(field(label))).toContain(words)
  await page.keyboard.press('Tab')
  await expectReadable()
  await field('Repository').fill(`${s.root}/judge.mjs`)
  await textOf(noteOf(field('Repository'))).toContain('is a file.')
  await field('Repository').fill(s.root)

  await page.keyboard.press('Escape')
  await open()
  await button('Turns').click()
  await button('New research').click()
  await page.reload()
  for (const [label, typed] of mistakes) await valueOf(field(label)).toBe(typed)

  for (const label of ['Attempts', 'At once', 'Budget in dollars']) await field(label).fill('1')
  await field('Name').fill('first')
  await sees('Fill in or correct: Files that may change.')
  await field('Name').press('Enter')
  await field('Go on in spite of the warning').check()
  await sees('Your working tree stays as it is')
  expect(await s.runs()).toEqual([])
  await field('Files that may change').fill('candidate.json')

  // Enter in the evaluator's dialog saves it, though the form behind it is ready to start.
  await button('New evaluator').click()
  const dialog = page.getByRole('dialog', { name: /^(New|Edit the) evaluator$/ })
  await field('ID').fill('mine')
  await field('Command').fill('node judge.mjs')
  await field('Metric').fill('distance')
  await field('Its files').fill('../judge.mjs')
  await textOf(noteOf(field('Its files'))).toContain('"../judge.mjs" is outside the repository.')
  await expectReadable()
  await page.keyboard.press('Escape')
  await button('New evaluator').click()
  await field('Its files').fill('judge.mjs')
  await button('Save and try').click()
  await sees('distance = 7.')
  await field('Command').press('Enter')
  await dialog.waitFor({ state: 'detached' })
  await valueOf(field('Evaluator')).toBe('mine')
  await button('New evaluator').click()
  await valueOf(field('Command')).toBe('')
  await page.goBack()
  await dialog.waitFor({ state: 'detached' })

  await button('Try it').click()
  await sees('Measuring your working tree')
  expect(await s.runs()).toEqual([])
  await sees('distance = 7.')
  await field('Repository').fill(`${s.root}/`)
  expect(await troupe.getByText('distance = 7.').count()).toBe(0)

  writeFiles(s.root, { 'judge.mjs': 'process.exit(3)' })
  await button('Start').dblclick()
  await sees('The evaluator exited with status 3.')
  expect(await s.runs()).toHaveLength(1)
  writeFiles(s.root, { 'judge.mjs': toyJudge })
  await button('Edit and start again').click()
  await valueOf(field('Objective')).toBe('Get closer')
  await valueOf(field('Budget in dollars')).toBe('1')
  await button('Start').click()
  await button('Pause').dblclick()
  await sees('A person paused it.')
  expect((await s.latest()).status).toBe('paused')

  await button('Runs').click()
  await button('Get closer').last().click()
  await button('Edit and start again').click()
  await button('Start').click()
  await sees('already has an active research run')
  await valueOf(field('Objective')).toBe('Get closer')
  await button('Edit').click()
  await button('Delete').click()
  await sees(
    /cannot resume:\s+Get closer \(r-\w+\) · Paused/,
    page.getByRole('dialog', { name: 'Delete the evaluator "mine"?' }),
  )
  await page.keyboard.press('Escape')
  await field('Command').fill('false')
  await button('Back').click()
  await sees('Your edit of this evaluator is not saved')
  await s.cli('cancel', (await s.runs())[0].id)
  await troupe.getByText('already has an active research run').waitFor({ state: 'detached' })

  // A removed row takes its own state along, and leaves the next row's.
  await button('New match').click()
  await button('+ Add a contestant').click()
  await field('Model 1').selectOption({ label: 'Another model…' })
  await textOf(noteOf(field('Model 1'))).toBe('Fill this in.')
  await field('Effort 2').selectOption('max')
  await expectReadable()
  await button('Remove').first().click()
  await valueOf(field('Effort 1')).toBe('max')
  await button('Remove').first().click({ force: true })
  await sees('It takes at least 2.')

  await button('New comparison').click()
  await field('Base').fill('mian')
  await textOf(noteOf(field('Base'))).toContain('"mian" names no commit')
  await expectReadable()
})
