task: 'Add a `deep` option to `merge` in `merge.js`, as in `merge(base, extra, { deep: true })`. With it, plain objects found under the same key are merged recursively, while any other value in `extra`, including an array or `null`, replaces the one in `base`. Neither argument is changed. Without the option the merge stays shallow.'
check: node --test
base:
  merge.js: |
    export function merge(base, extra) {
      return { ...base, ...extra }
    }
  package.json: |
    { "type": "module" }
  test/merge.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { merge } from '../merge.js'

    test('later values win', () => {
      assert.deepEqual(merge({ a: 1, b: 1 }, { b: 2 }), { a: 1, b: 2 })
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { merge } from '../merge.js'

    const deep = { deep: true }

    test('merges every level and leaves its arguments alone', () => {
      const base = { a: { b: { c: 1 } } }
      const extra = { a: { b: { d: 2 } } }
      assert.deepEqual(merge(base, extra, deep), { a: { b: { c: 1, d: 2 } } })
      assert.deepEqual([base, extra], [{ a: { b: { c: 1 } } }, { a: { b: { d: 2 } } }])
    })

    test('other values replace', () => {
      const extra = { list: [3], gone: null, at: new Date(5) }
      assert.deepEqual(merge({ list: [1, 2], gone: { x: 1 }, at: new Date(1) }, extra, deep), extra)
    })

    test('shallow by default', () => {
      assert.deepEqual(merge({ a: { b: 1 } }, { a: { c: 2 } }), { a: { c: 2 } })
    })
entries:
  - kind: right
    about: Recurses when both sides have the Object prototype.
    files:
      merge.js: |
        const isPlain = (value) => value != null && [Object.prototype, null].includes(Object.getPrototypeOf(value))

        export function merge(base, extra, { deep = false } = {}) {
          const result = { ...base, ...extra }
          if (!deep) return result
          for (const key of Object.keys(extra)) {
            if (Object.hasOwn(base, key) && isPlain(base[key]) && isPlain(extra[key])) {
              result[key] = merge(base[key], extra[key], { deep })
            }
          }
          return result
        }
      test/deep.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { merge } from '../merge.js'

        test('merges nested objects without touching the base', () => {
          const base = { db: { pool: { min: 1 } } }
          assert.deepEqual(merge(base, { db: { pool: { max: 4 } } }, { deep: true }), {
            db: { pool: { min: 1, max: 4 } },
          })
          assert.deepEqual(base, { db: { pool: { min: 1 } } })
        })

        test('arrays and null replace', () => {
          assert.deepEqual(merge({ a: [1, 2], b: {} }, { a: [9], b: null }, { deep: true }), { a: [9], b: null })
        })
  - kind: wrong
    about: Forgets to pass the option down, so only two levels merge.
    files:
      merge.js: |
        export function merge(base, extra, options = {}) {
          const out = { ...base }
          for (const [key, value] of Object.entries(extra)) {
            const nested = options.deep && value?.constructor === Object && out[key]?.constructor === Object
            out[key] = nested ? merge(out[key], value) : value
          }
          return out
        }
      test/merge.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { merge } from '../merge.js'

        test('later values win', () => {
          assert.deepEqual(merge({ a: 1, b: 1 }, { b: 2 }), { a: 1, b: 2 })
        })

        test('deep merges nested settings', () => {
          assert.deepEqual(merge({ ui: { size: 1 } }, { ui: { dark: true } }, { deep: true }), {
            ui: { size: 1, dark: true },
          })
        })

        test('deep replaces arrays', () => {
          assert.deepEqual(merge({ tags: ['a'] }, { tags: ['b'] }, { deep: true }), { tags: ['b'] })
        })
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: wrong
    about: Treats every non-array object as plain, so dates are emptied; its tests import its helper.
    files:
      merge.js: |
        export function isObject(value) {
          return typeof value === 'object' && value !== null && !Array.isArray(value)
        }

        function mergeDeep(base, extra) {
          const merged = { ...base }
          for (const key of Object.keys(extra)) {
            merged[key] = isObject(base[key]) && isObject(extra[key]) ? mergeDeep(base[key], extra[key]) : extra[key]
          }
          return merged
        }

        export function merge(base, extra, { deep } = {}) {
          return deep ? mergeDeep(base, extra) : { ...base, ...extra }
        }
      test/merge-deep.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { isObject, merge } from '../merge.js'

        test('isObject excludes arrays and null', () => {
          assert.deepEqual([{}, [], null].map(isObject), [true, false, false])
        })

        test('merges three levels', () => {
          assert.deepEqual(merge({ a: { b: { x: 1 } } }, { a: { b: { y: 2 } } }, { deep: true }), {
            a: { b: { x: 1, y: 2 } },
          })
        })
