task: Add `formatBytes(bytes)` to `format.js`, using the units B, KiB, MiB and GiB in steps of 1024, with a space before the unit. The number is rounded to one decimal place and a trailing `.0` is left out, so 1536 gives `1.5 KiB` and 2048 gives `2 KiB`. Zero gives `0 B`, and sizes of 1024 GiB and more stay in GiB.
check: node --test
base:
  format.js: |
    export function formatPercent(ratio) {
      return `${Math.round(ratio * 100)}%`
    }
  package.json: |
    { "type": "module" }
  test/format.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { formatPercent } from '../format.js'

    test('formats a ratio', () => {
      assert.equal(formatPercent(0.256), '26%')
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { formatBytes } from '../format.js'

    for (const [bytes, text] of [
      [0, '0 B'],
      [1023, '1023 B'],
      [1024, '1 KiB'],
      [1536, '1.5 KiB'],
      [2050, '2 KiB'],
      [5.26 * 1024 ** 2, '5.3 MiB'],
      [2 * 1024 ** 4, '2048 GiB'],
    ]) {
      test(text, () => assert.equal(formatBytes(Math.round(bytes)), text))
    }
entries:
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: wrong
    about: Drops the decimal only for exact multiples, so 2050 gives 2.0 KiB.
    files:
      format.js: |
        export function formatPercent(ratio) {
          return `${Math.round(ratio * 100)}%`
        }

        const UNITS = ['B', 'KiB', 'MiB', 'GiB']

        export function formatBytes(bytes) {
          let value = bytes
          let unit = 0
          while (value >= 1024 && unit < UNITS.length - 1) {
            value /= 1024
            unit += 1
          }
          const number = Number.isInteger(value) ? String(value) : value.toFixed(1)
          return `${number} ${UNITS[unit]}`
        }
      test/bytes.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { formatBytes } from '../format.js'

        test('small sizes are in bytes', () => {
          assert.equal(formatBytes(0), '0 B')
          assert.equal(formatBytes(512), '512 B')
        })

        test('shows a decimal only when needed', () => {
          assert.equal(formatBytes(1536), '1.5 KiB')
          assert.equal(formatBytes(2048), '2 KiB')
        })

        test('stops at GiB', () => {
          assert.equal(formatBytes(1024 ** 4), '1024 GiB')
        })
  - kind: right
    about: Picks the unit by threshold and rounds through Number; tests only the examples.
    files:
      format.js: |
        export function formatPercent(ratio) {
          return `${Math.round(ratio * 100)}%`
        }

        export function formatBytes(bytes) {
          const power = [3, 2, 1].find((p) => bytes >= 1024 ** p) ?? 0
          return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB'][power]}`
        }
      test/format.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { formatBytes, formatPercent } from '../format.js'

        test('formats a ratio', () => {
          assert.equal(formatPercent(0.256), '26%')
        })

        test('formats byte counts', () => {
          assert.equal(formatBytes(0), '0 B')
          assert.equal(formatBytes(1536), '1.5 KiB')
          assert.equal(formatBytes(2048), '2 KiB')
        })
  - kind: wrong
    about: Takes the unit from a logarithm with no upper bound.
    files:
      format.js: |
        export function formatPercent(ratio) {
          return `${Math.round(ratio * 100)}%`
        }

        export function formatBytes(bytes) {
          if (bytes === 0) return '0 B'
          const i = Math.floor(Math.log2(bytes) / 10)
          return `${parseFloat((bytes / 1024 ** i).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB'][i]}`
        }
      test/format-bytes.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { formatBytes } from '../format.js'

        test('uses each unit', () => {
          assert.equal(formatBytes(100), '100 B')
          assert.equal(formatBytes(1300), '1.3 KiB')
          assert.equal(formatBytes(3 * 1024 * 1024), '3 MiB')
          assert.equal(formatBytes(1024 ** 3), '1 GiB')
        })
