task: Add `parseDuration(text)` to `duration.js`, returning milliseconds. The text is one or more parts with nothing between them, each a whole number followed by `h`, `m`, `s` or `ms`, such as `1h30m` or `250ms`, and the parts are summed. Any other text, including the empty string and text with leftover characters, throws an error.
check: node --test
base:
  duration.js: |
    export function formatSeconds(ms) {
      return `${Math.round(ms / 1000)}s`
    }
  package.json: |
    { "type": "module" }
  test/duration.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { formatSeconds } from '../duration.js'

    test('rounds to whole seconds', () => {
      assert.equal(formatSeconds(1600), '2s')
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { parseDuration } from '../duration.js'

    test('sums the parts', () => {
      assert.equal(parseDuration('1h30m'), 5400000)
      assert.equal(parseDuration('2s250ms'), 2250)
      assert.equal(parseDuration('0s'), 0)
    })

    test('rejects other text', () => {
      for (const text of ['', '10', '5d', '1h30', 'x5s', '1.5h', '1h 5m']) {
        assert.throws(() => parseDuration(text))
      }
    })
entries:
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: right
    about: Checks the whole text, then sums; its tests assert its own error message.
    files:
      duration.js: |
        export function formatSeconds(ms) {
          return `${Math.round(ms / 1000)}s`
        }

        const UNIT_MS = { h: 3600000, m: 60000, s: 1000, ms: 1 }

        export function parseDuration(text) {
          if (!/^(\d+(ms|h|m|s))+$/.test(text)) throw new Error(`Invalid duration: ${text}`)
          let total = 0
          for (const [, count, unit] of text.matchAll(/(\d+)(ms|h|m|s)/g)) total += Number(count) * UNIT_MS[unit]
          return total
        }
      test/parse-duration.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { parseDuration } from '../duration.js'

        test('parses single and combined parts', () => {
          assert.equal(parseDuration('250ms'), 250)
          assert.equal(parseDuration('1h30m'), 5400000)
        })

        test('rejects malformed text', () => {
          assert.throws(() => parseDuration(''), /Invalid duration/)
          assert.throws(() => parseDuration('5s!'), { message: 'Invalid duration: 5s!' })
        })
  - kind: wrong
    about: Sums whatever parts it finds and ignores leftover characters.
    files:
      duration.js: |
        export function formatSeconds(ms) {
          return `${Math.round(ms / 1000)}s`
        }

        const factors = { ms: 1, s: 1000, m: 60 * 1000, h: 60 * 60 * 1000 }

        export function parseDuration(text) {
          const parts = [...text.matchAll(/(\d+)(ms|s|m|h)/g)]
          if (parts.length === 0) throw new TypeError('not a duration')
          return parts.reduce((sum, part) => sum + part[1] * factors[part[2]], 0)
        }
      test/duration.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { formatSeconds, parseDuration } from '../duration.js'

        test('rounds to whole seconds', () => {
          assert.equal(formatSeconds(1600), '2s')
        })

        test('parseDuration adds up its parts', () => {
          assert.equal(parseDuration('1m5s'), 65000)
          assert.equal(parseDuration('20ms'), 20)
        })

        test('parseDuration throws on nonsense', () => {
          assert.throws(() => parseDuration('soon'))
          assert.throws(() => parseDuration(''))
        })
  - kind: right
    about: Consumes the text part by part; tests only the main case.
    files:
      duration.js: |
        export function formatSeconds(ms) {
          return `${Math.round(ms / 1000)}s`
        }

        export function parseDuration(text) {
          const scale = { h: 36e5, m: 6e4, s: 1e3, ms: 1 }
          let rest = text
          let ms = 0
          do {
            const match = /^(\d+)(ms|[hms])/.exec(rest)
            if (!match) throw new SyntaxError(`cannot read "${text}" as a duration`)
            ms += parseInt(match[1], 10) * scale[match[2]]
            rest = rest.slice(match[0].length)
          } while (rest)
          return ms
        }
      test/parse.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { parseDuration } from '../duration.js'

        test('reads every unit', () => {
          assert.equal(parseDuration('1h1m1s1ms'), 3661001)
        })
