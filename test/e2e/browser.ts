import axe from 'axe-core'
import type { BrowserContextOptions, Locator } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { launchChromium } from '../../scripts/harness/chromium.ts'
import type { stage } from './stage.ts'

const desktop = { width: 1280, height: 900 }
export const phone = { width: 390, height: 844 }

/** dsh's page in a real Chromium. Any uncaught error in it fails the test. */
export async function browse(url: string, options: BrowserContextOptions = {}) {
  const browser = await launchChromium()
  const page = await browser.newPage({ viewport: { ...desktop }, locale: 'en-US', ...options })
  const errors: Error[] = []
  page.on('pageerror', (error) => errors.push(error))
  onTestFinished(async () => {
    await browser.close()
    expect(errors).toEqual([])
  })
  page.setDefaultTimeout(45_000)
  // With no GPU, drawing these would take more time than all that a test does.
  await page.addInitScript(`document.addEventListener('DOMContentLoaded', () => {
    const textContent = '*, ::before, ::after, ::backdrop { animation-duration: 0s !important; transition: none !important; backdrop-filter: none !important }'
    document.head.append(Object.assign(document.createElement('style'), { textContent }))
  })`)
  const notice = page.getByRole('button', { name: /^(Continue|继续)$/ })
  await page.goto(url, { waitUntil: 'domcontentloaded' })
  await notice.click()
  await notice.waitFor({ state: 'hidden' })

  const troupe = page.getByRole('dialog', { name: 'Troupe' })
  const button = (name: string | RegExp, within: Locator = troupe) =>
    within.getByRole('button', { name, exact: true })
  return {
    page,
    troupe,
    button,
    open: () => page.getByRole('button', { name: 'Troupe', exact: true }).first().click(),
    sees: (text: string | RegExp, within: Locator = troupe) =>
      within.getByText(text).filter({ visible: true }).first().waitFor(),
    /** Presses a button, and then the one that its question offers. */
    confirm: async (opener: Locator, verb: string) => {
      await opener.click()
      const question = page.locator('dialog[data-look=question]')
      await button(verb, question).click()
      await question.waitFor({ state: 'detached' })
    },
    /** A field's own message. */
    noteOf: (field: Locator) => field.locator('xpath=ancestor::*[@class="tr-field"][1]/small'),
    /** Fails on a serious axe-core finding or a sideways scroll: light on a desktop, and dark on a phone. */
    expectReadable: async () => {
      await page.evaluate(`window.axe ?? (0, eval)(${JSON.stringify(axe.source)}); 0`)
      const size = page.viewportSize()!
      for (const screen of [phone, desktop]) {
        await page.setViewportSize(screen)
        await page.evaluate(`document.body.toggleAttribute('data-ds-dark-theme', ${screen === phone})`)
        // dsh's sidebar takes a moment to fold.
        await expect
          .poll(() => page.evaluate(findFaults), { timeout: 15_000, message: `at ${screen.width} px` })
          .toEqual([])
      }
      await page.setViewportSize(size)
    },
    say: async (text: string) => {
      await page.locator('textarea').first().fill(text)
      await page.keyboard.press('Enter')
    },
  }
}

const findFaults = `(async () => {
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))
  const { violations } = await axe.run('.tr', { resultTypes: ['violations'] })
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
  const boxes = document.querySelectorAll('.tr-dialog main, .tr-dialog > div, .tr-scroll:has(> .tr-table), .tr-tool')
  return [
    ...serious.flatMap(({ id, nodes }) => nodes.map((node) => id + ': ' + node.html + node.failureSummary)),
    ...[...boxes].filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => 'too wide: ' + box.textContent),
  ]
})()`

/** A web host with the stage's repository as its workspace, and the page on it. */
export async function visit(s: Awaited<ReturnType<typeof stage>>, locale = 'en-US') {
  const web = await s.web()
  await web.rpc('workspace.create', { path: s.root })
  return { web, ...(await browse(web.url, { locale })) }
}

export const textOf = (locator: Locator) => expect.poll(() => locator.textContent(), { timeout: 20_000 })
export const valueOf = (locator: Locator) => expect.poll(() => locator.inputValue(), { timeout: 20_000 })
