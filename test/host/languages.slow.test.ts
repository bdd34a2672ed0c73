import { afterEach, expect, test } from 'vitest'
import { getStateNodes } from 'xstate/graph'
import { loadCharts } from '../../src/host/render/charts/outline.ts'
import { msg } from '../../src/machines/base/message.ts'
import { useLanguage } from '../../src/ui/language.ts'
import { chinese } from '../../src/ui/messages/chinese/index.ts'
import { pageEnglish } from '../../src/ui/messages/page-english.ts'
import { say } from '../../src/ui/messages/say.ts'
import { stepWords } from '../../src/ui/words.ts'
import { messageCodes, pageTexts } from '../support/message-codes.ts'

const codes = messageCodes()
const valuesIn = (template: string) => [...new Set(template.match(/\{\d+\}/g))].sort()
const han = /\p{Script=Han}/u

afterEach(() => useLanguage.setState('en'))

test("each of the server's messages has a Chinese text, and no text is left without its message", () => {
  expect([...codes].filter(([code]) => !han.test(chinese[code] ?? ''))).toEqual([])
  expect(Object.keys({ ...chinese, ...pageEnglish }).filter((code) => !codes.has(code))).toEqual([])
})

test('both languages show the same values, and only values that the message has', () => {
  for (const code of codes.keys()) {
    const shown = valuesIn(pageEnglish[code] ?? code)
    expect.soft(valuesIn(chinese[code]!), code).toEqual(shown)
    expect.soft(valuesIn(code), code).toEqual(expect.arrayContaining(shown))
  }
})

test("each of the page's own texts has a Chinese text", () => {
  const texts = pageTexts()
  expect(texts.length).toBeGreaterThan(0)
  expect(texts.filter(({ en, zh }) => /[a-z]{2}/i.test(en) && !han.test(zh))).toEqual([])
})

test("each step of a run's charts has a Chinese name", async () => {
  useLanguage.setState('zh')
  const charts = [...(await loadCharts())].filter(([name]) => name !== 'turn')
  const steps = charts
    .flatMap(([, chart]) => getStateNodes(chart))
    .filter(({ type, path }) => type === 'atomic' && path.length > 1)
  expect(steps.map(({ key }) => key).filter((key) => !han.test(stepWords(key)))).toEqual([])
})

test("a message is said in the page's language, with a person's text left as it is", () => {
  const refusal = msg`The run has no log "${'{0} $& <b>'}".`
  expect(say(refusal)).toBe('The run has no log "{0} $& <b>".')
  useLanguage.setState('zh')
  expect(say(refusal)).toMatch(/\p{Script=Han}.*\{0\} \$& <b>/u)
  expect(say(msg`A code of ${'another'} version.`)).toBe('A code of another version.')
})
