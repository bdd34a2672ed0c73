task: Extend `toQuery(params)` in `query.js` so that an array value repeats its key once per item, in the array's order, as in `tag=a&tag=b`; an empty array adds nothing. Values and array items that are `null` or `undefined` are left out, but `0`, `false` and the empty string are kept. Keys and values stay percent-encoded.
check: node --test
base:
  query.js: |
    export function toQuery(params) {
      return Object.entries(params)
        .map(([key, value]) => `${encodeURIComponent(key)}=${encodeURIComponent(value)}`)
        .join('&')
    }
  package.json: |
    { "type": "module" }
  test/query.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { toQuery } from '../query.js'

    test('encodes pairs', () => {
      assert.equal(toQuery({ page: 2, q: 'a b' }), 'page=2&q=a%20b')
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { toQuery } from '../query.js'

    test('repeats the key of an array', () => {
      assert.equal(toQuery({ 'a b': ['y&', 'x'] }), 'a%20b=y%26&a%20b=x')
      assert.equal(toQuery({ none: [], z: 1 }), 'z=1')
    })

    test('leaves out only null and undefined', () => {
      assert.equal(toQuery({ a: null, b: undefined, c: 0, d: false, e: '' }), 'c=0&d=false&e=')
      assert.equal(toQuery({ n: [0, null, undefined, ''] }), 'n=0&n=')
    })
entries:
  - kind: right
    about: Flattens to pairs and filters them.
    files:
      query.js: |
        export function toQuery(params) {
          return Object.entries(params)
            .flatMap(([key, value]) => [value].flat().map((item) => [key, item]))
            .filter(([, value]) => value != null)
            .map(([key, value]) => `${encodeURIComponent(key)}=${encodeURIComponent(value)}`)
            .join('&')
        }
      test/query.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { toQuery } from '../query.js'

        test('encodes pairs', () => {
          assert.equal(toQuery({ page: 2, q: 'a b' }), 'page=2&q=a%20b')
        })

        test('repeats array keys', () => {
          assert.equal(toQuery({ tag: ['a', 'b'] }), 'tag=a&tag=b')
        })

        test('skips missing values and items', () => {
          assert.equal(toQuery({ a: undefined, b: [1, null], c: 0 }), 'b=1&c=0')
        })
  - kind: wrong
    about: Filters missing values but not missing array items.
    files:
      query.js: |
        function pair(key, value) {
          return `${encodeURIComponent(key)}=${encodeURIComponent(value)}`
        }

        export function toQuery(params) {
          const parts = []
          for (const [key, value] of Object.entries(params)) {
            if (value === null || value === undefined) continue
            if (Array.isArray(value)) parts.push(...value.map((item) => pair(key, item)))
            else parts.push(pair(key, value))
          }
          return parts.join('&')
        }
      test/query.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { toQuery } from '../query.js'

        test('encodes pairs', () => {
          assert.equal(toQuery({ page: 2, q: 'a b' }), 'page=2&q=a%20b')
        })

        test('arrays', () => {
          assert.equal(toQuery({ id: [3, 1], skip: [] }), 'id=3&id=1')
        })

        test('null is dropped and falsy values are kept', () => {
          assert.equal(toQuery({ a: null, b: false, c: '' }), 'b=false&c=')
        })
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: right
    about: Nested loops over keys and items; its tests assert how nested arrays print, which was left open.
    files:
      query.js: |
        export function toQuery(params) {
          const out = []
          for (const key of Object.keys(params)) {
            const items = Array.isArray(params[key]) ? params[key] : [params[key]]
            for (const item of items) {
              if (item === undefined || item === null) continue
              const text = Array.isArray(item) ? JSON.stringify(item) : item
              out.push(encodeURIComponent(key) + '=' + encodeURIComponent(text))
            }
          }
          return out.join('&')
        }
      test/arrays.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { toQuery } from '../query.js'

        test('one pair per item', () => {
          assert.equal(toQuery({ size: ['s', 'm'], colour: null }), 'size=s&size=m')
        })

        test('a nested array is sent as JSON', () => {
          assert.equal(toQuery({ box: [[1, 2]] }), 'box=%5B1%2C2%5D')
        })
  - kind: wrong
    about: Filters array items by truthiness, so 0 and the empty string vanish from arrays.
    files:
      query.js: |
        export function toQuery(params) {
          return Object.entries(params)
            .filter(([, value]) => value != null)
            .flatMap(([key, value]) => (Array.isArray(value) ? value.filter(Boolean) : [value]).map((v) => [key, v]))
            .map(([key, value]) => `${encodeURIComponent(key)}=${encodeURIComponent(value)}`)
            .join('&')
        }
      test/query-arrays.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { toQuery } from '../query.js'

        test('expands arrays without their holes', () => {
          assert.equal(toQuery({ tag: ['a', undefined, 'b', null] }), 'tag=a&tag=b')
          assert.equal(toQuery({ tag: [] }), '')
        })

        test('keeps zero and false', () => {
          assert.equal(toQuery({ offset: 0, all: false, after: null }), 'offset=0&all=false')
        })
