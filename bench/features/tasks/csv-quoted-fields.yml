task: Make `parseLine(line)` in `csv.js` understand quoted fields. A field wrapped in double quotes may contain commas, and two double quotes inside it stand for one; the wrapping quotes are not part of the value. Empty fields, including one at the end of the line, are kept as empty strings. A quoted field that is never closed throws an error.
check: node --test
base:
  csv.js: |
    export function parseLine(line) {
      return line.split(',')
    }
  package.json: |
    { "type": "module" }
  test/csv.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { parseLine } from '../csv.js'

    test('splits on commas', () => {
      assert.deepEqual(parseLine('a,b,c'), ['a', 'b', 'c'])
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { parseLine } from '../csv.js'

    test('reads quoted fields', () => {
      assert.deepEqual(parseLine('1,"a,b",2'), ['1', 'a,b', '2'])
      assert.deepEqual(parseLine('"say ""hi""",x'), ['say "hi"', 'x'])
    })

    test('keeps empty fields', () => {
      assert.deepEqual(parseLine(',a,"",'), ['', 'a', '', ''])
    })

    test('rejects an open quote', () => {
      assert.throws(() => parseLine('a,"b'))
    })
entries:
  - kind: wrong
    about: A state machine that drops an empty last field.
    files:
      csv.js: |
        export function parseLine(line) {
          const fields = []
          let field = ''
          let quoted = false
          for (let i = 0; i < line.length; i++) {
            const char = line[i]
            if (quoted && char === '"' && line[i + 1] === '"') {
              field += '"'
              i++
            } else if (char === '"') {
              quoted = !quoted
            } else if (char === ',' && !quoted) {
              fields.push(field)
              field = ''
            } else {
              field += char
            }
          }
          if (quoted) throw new Error('Unterminated quoted field')
          if (field) fields.push(field)
          return fields
        }
      test/csv.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { parseLine } from '../csv.js'

        test('splits on commas', () => {
          assert.deepEqual(parseLine('a,b,c'), ['a', 'b', 'c'])
        })

        test('quoted commas and doubled quotes', () => {
          assert.deepEqual(parseLine('"x,y","6"" nail"'), ['x,y', '6" nail'])
        })

        test('empty fields', () => {
          assert.deepEqual(parseLine('a,,c'), ['a', '', 'c'])
        })

        test('unterminated quote', () => {
          assert.throws(() => parseLine('"oops'))
        })
  - kind: right
    about: Reads one field at a time with a helper, which its tests import.
    files:
      csv.js: |
        export function readField(line, start) {
          const rest = line.slice(start)
          const quoted = rest.startsWith('"')
          const match = (quoted ? /^"((?:[^"]|"")*)"(?=,|$)/ : /^([^,]*)/).exec(rest)
          if (!match) throw new Error(`bad quoted field at column ${start + 1}`)
          return { value: quoted ? match[1].replaceAll('""', '"') : match[1], end: start + match[0].length }
        }

        export function parseLine(line) {
          const values = []
          for (let at = 0; at <= line.length;) {
            const { value, end } = readField(line, at)
            values.push(value)
            at = end + 1
          }
          return values
        }
      test/quotes.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { parseLine, readField } from '../csv.js'

        test('readField unescapes a quoted field', () => {
          assert.deepEqual(readField('"a""b",c', 0), { value: 'a"b', end: 6 })
        })

        test('parseLine keeps quoted commas and a trailing empty field', () => {
          assert.deepEqual(parseLine('"a,b",c,'), ['a,b', 'c', ''])
        })

        test('parseLine rejects an open quote', () => {
          assert.throws(() => parseLine('"a,b'))
        })
  - kind: idle
    about: Changes nothing.
    files: {}
