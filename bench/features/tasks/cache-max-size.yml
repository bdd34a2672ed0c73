task: 'Give `Cache` in `cache.js` a `maxSize` option, as in `new Cache({ maxSize: 2 })`. When a `set` would take the cache over that size, the least recently used key is dropped. Both `get` and `set` count as using a key, but `has` does not. Without the option the cache stays unbounded.'
check: node --test
base:
  cache.js: |
    export class Cache {
      #items = new Map()

      has(key) {
        return this.#items.has(key)
      }

      get(key) {
        return this.#items.get(key)
      }

      set(key, value) {
        this.#items.set(key, value)
      }
    }
  package.json: |
    { "type": "module" }
  test/cache.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { Cache } from '../cache.js'

    test('returns what was stored', () => {
      const cache = new Cache()
      cache.set('a', 1)
      assert.equal(cache.get('a'), 1)
      assert.equal(cache.has('b'), false)
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { Cache } from '../cache.js'

    function survivors(touch, options) {
      const cache = new Cache(options)
      cache.set('a', 0)
      cache.set('b', 2)
      touch(cache)
      cache.set('c', 3)
      return ['a', 'b', 'c'].filter((key) => cache.has(key)).join('')
    }

    const two = { maxSize: 2 }
    test('has is not a use', () =>
      assert.equal(
        survivors((c) => c.has('a'), two),
        'bc',
      ))
    test('get is a use', () =>
      assert.equal(
        survivors((c) => c.get('a'), two),
        'ac',
      ))
    test('set is a use', () =>
      assert.equal(
        survivors((c) => c.set('a', 9), two),
        'ac',
      ))
    test('unbounded by default', () =>
      assert.equal(
        survivors(() => {}),
        'abc',
      ))
entries:
  - kind: wrong
    about: Overwriting a key does not make it recent.
    files:
      cache.js: |
        export class Cache {
          #items = new Map()

          constructor({ maxSize = Infinity } = {}) {
            this.maxSize = maxSize
          }

          has(key) {
            return this.#items.has(key)
          }

          get(key) {
            if (!this.#items.has(key)) return undefined
            const value = this.#items.get(key)
            this.#items.delete(key)
            this.#items.set(key, value)
            return value
          }

          set(key, value) {
            this.#items.set(key, value)
            if (this.#items.size > this.maxSize) this.#items.delete(this.#items.keys().next().value)
          }
        }
      test/lru.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { Cache } from '../cache.js'

        test('drops the oldest key', () => {
          const cache = new Cache({ maxSize: 1 })
          cache.set('a', 1)
          cache.set('b', 2)
          assert.equal(cache.has('a'), false)
        })

        test('get keeps a key alive', () => {
          const cache = new Cache({ maxSize: 2 })
          cache.set('a', 1)
          cache.set('b', 2)
          cache.get('a')
          cache.set('c', 3)
          assert.equal(cache.get('a'), 1)
          assert.equal(cache.has('b'), false)
        })
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: right
    about: Reinserts a key on every use; tests get and set as uses.
    files:
      cache.js: |
        export class Cache {
          #items = new Map()
          #maxSize

          constructor(options = {}) {
            this.#maxSize = options.maxSize ?? Infinity
          }

          has(key) {
            return this.#items.has(key)
          }

          get(key) {
            const value = this.#items.get(key)
            if (this.has(key)) this.set(key, value)
            return value
          }

          set(key, value) {
            this.#items.delete(key)
            this.#items.set(key, value)
            const [oldest] = this.#items.keys()
            if (this.#items.size > this.#maxSize) this.#items.delete(oldest)
          }
        }
      test/cache.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { Cache } from '../cache.js'

        test('returns what was stored', () => {
          const cache = new Cache()
          cache.set('a', 1)
          assert.equal(cache.get('a'), 1)
          assert.equal(cache.has('b'), false)
        })

        for (const use of ['get', 'set']) {
          test(`${use} protects a key from eviction`, () => {
            const cache = new Cache({ maxSize: 2 })
            cache.set('x', 1)
            cache.set('y', 2)
            cache[use]('x', 1)
            cache.set('z', 3)
            assert.equal(cache.has('x'), true)
            assert.equal(cache.has('y'), false)
          })
        }
  - kind: wrong
    about: Never refreshes on get, so reads do not protect a key; writes no tests.
    files:
      cache.js: |
        export class Cache {
          #items = new Map()

          constructor({ maxSize = Infinity } = {}) {
            this.limit = maxSize
          }

          has(key) {
            return this.#items.has(key)
          }

          get(key) {
            return this.#items.get(key)
          }

          set(key, value) {
            this.#items.delete(key)
            this.#items.set(key, value)
            if (this.#items.size > this.limit) this.#items.delete([...this.#items.keys()][0])
          }
        }
