import type { BrowserContextOptions, Locator } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { launchChromium } from '../../scripts/harness/chromium.ts'

/** dsh's page in a real Chromium. Any uncaught error in it fails the test. */
export async function browse(url: string, options: BrowserContextOptions = {}) {
  const browser = await launchChromium()
  const page = await browser.newPage({ viewport: { width: 1400, height: 960 }, locale: 'en-US', ...options })
  const errors: Error[] = []
  page.on('pageerror', (error) => errors.push(error))
  onTestFinished(async () => {
    await browser.close()
    expect(errors).toEqual([])
  })
  page.setDefaultTimeout(45_000)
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
    say: async (text: string) => {
      await page.locator('textarea').first().fill(text)
      await page.keyboard.press('Enter')
    },
  }
}
