task: Add `addMonths(iso, months)` to `dates.js`; it takes and returns dates as `YYYY-MM-DD` strings, and `months` may be negative. The day of the month stays the same, unless the target month is too short, in which case the result is that month's last day. Leap years must be respected.
check: node --test
base:
  dates.js: |
    export function addDays(iso, days) {
      const date = new Date(`${iso}T00:00:00Z`)
      date.setUTCDate(date.getUTCDate() + days)
      return date.toISOString().slice(0, 10)
    }
  package.json: |
    { "type": "module" }
  test/dates.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { addDays } from '../dates.js'

    test('addDays crosses a month', () => {
      assert.equal(addDays('2023-01-31', 1), '2023-02-01')
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { addMonths } from '../dates.js'

    test('keeps the day', () => {
      assert.equal(addMonths('2023-11-15', 3), '2024-02-15')
      assert.equal(addMonths('2023-02-28', 1), '2023-03-28')
    })

    test('goes backwards', () => {
      assert.equal(addMonths('2023-01-15', -2), '2022-11-15')
    })

    test('clamps to a short month', () => {
      assert.equal(addMonths('2023-01-31', 1), '2023-02-28')
      assert.equal(addMonths('2024-01-31', 1), '2024-02-29')
    })
entries:
  - kind: right
    about: Lets Date.UTC find the last day of the target month; thin tests.
    files:
      dates.js: |
        export function addDays(iso, days) {
          const date = new Date(`${iso}T00:00:00Z`)
          date.setUTCDate(date.getUTCDate() + days)
          return date.toISOString().slice(0, 10)
        }

        export function addMonths(iso, months) {
          const [year, month, day] = iso.split('-').map(Number)
          const target = new Date(Date.UTC(year, month + months, 0))
          target.setUTCDate(Math.min(day, target.getUTCDate()))
          return target.toISOString().slice(0, 10)
        }
      test/dates.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { addDays, addMonths } from '../dates.js'

        test('addDays crosses a month', () => {
          assert.equal(addDays('2023-01-31', 1), '2023-02-01')
        })

        test('addMonths moves forward and clamps', () => {
          assert.equal(addMonths('2024-03-10', 2), '2024-05-10')
          assert.equal(addMonths('2024-01-31', 1), '2024-02-29')
        })
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: wrong
    about: Sticks a month's last day to the target month's last day, and tests that reading.
    files:
      dates.js: |
        export function addDays(iso, days) {
          const date = new Date(`${iso}T00:00:00Z`)
          date.setUTCDate(date.getUTCDate() + days)
          return date.toISOString().slice(0, 10)
        }

        const lastDay = (year, monthIndex) => new Date(Date.UTC(year, monthIndex + 1, 0)).getUTCDate()

        export function addMonths(iso, months) {
          const [year, month, day] = iso.split('-').map(Number)
          const index = month - 1 + months
          const limit = lastDay(year, index)
          const atEnd = day === lastDay(year, month - 1)
          const result = new Date(Date.UTC(year, index, atEnd ? limit : Math.min(day, limit)))
          return result.toISOString().slice(0, 10)
        }
      test/months.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { addMonths } from '../dates.js'

        test('adds and subtracts months', () => {
          assert.equal(addMonths('2022-06-12', 7), '2023-01-12')
          assert.equal(addMonths('2022-06-12', -6), '2021-12-12')
        })

        test('respects leap years', () => {
          assert.equal(addMonths('2020-01-30', 1), '2020-02-29')
        })

        test('the end of a month maps to the end of a month', () => {
          assert.equal(addMonths('2022-03-31', 1), '2022-04-30')
          assert.equal(addMonths('2022-04-30', 1), '2022-05-31')
        })
  - kind: right
    about: Counts months by hand with a table of month lengths; writes no tests.
    files:
      dates.js: |
        export function addDays(iso, days) {
          const date = new Date(`${iso}T00:00:00Z`)
          date.setUTCDate(date.getUTCDate() + days)
          return date.toISOString().slice(0, 10)
        }

        export function addMonths(iso, months) {
          const [y, m, d] = iso.split('-').map(Number)
          const total = y * 12 + (m - 1) + months
          const year = Math.floor(total / 12)
          const month = total % 12
          const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)
          const length = [31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month]
          const pad = (n, width) => String(n).padStart(width, '0')
          return `${pad(year, 4)}-${pad(month + 1, 2)}-${pad(Math.min(d, length), 2)}`
        }
