task: Add `retry(fn, { retries })` to `async.js`. It calls the async function `fn` and, if that rejects, calls it again up to `retries` more times (2 by default), resolving with the first success. If every call fails, it rejects with the last error. `fn` receives the number of the attempt, starting at 1.
check: node --test
base:
  async.js: |
    export async function series(jobs) {
      const results = []
      for (const job of jobs) results.push(await job())
      return results
    }
  package.json: |
    { "type": "module" }
  test/async.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { series } from '../async.js'

    test('series collects results in order', async () => {
      assert.deepEqual(await series([async () => 1, async () => 2]), [1, 2])
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { retry } from '../async.js'

    const failing = async (attempt) => {
      throw new Error(`attempt ${attempt}`)
    }

    test('resolves with the first success', async () => {
      assert.equal(await retry(async (n) => (n < 2 ? failing(n) : n), { retries: 5 }), 2)
    })

    test('retries come on top of the first call', async () => {
      await assert.rejects(retry(failing, { retries: 3 }), { message: 'attempt 4' })
      await assert.rejects(retry(failing, { retries: 0 }), { message: 'attempt 1' })
      await assert.rejects(retry(failing, {}), { message: 'attempt 3' })
    })
entries:
  - kind: wrong
    about: Reads retries as the total number of calls, and tests that count.
    files:
      async.js: |
        export async function series(jobs) {
          const results = []
          for (const job of jobs) results.push(await job())
          return results
        }

        export async function retry(fn, { retries = 2 } = {}) {
          for (let attempt = 1; ; attempt++) {
            try {
              return await fn(attempt)
            } catch (error) {
              if (attempt >= retries) throw error
            }
          }
        }
      test/retry.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { retry } from '../async.js'

        test('recovers from a failure', async () => {
          assert.equal(
            await retry((n) => (n === 1 ? Promise.reject(new Error('flaky')) : Promise.resolve('ok'))),
            'ok',
          )
        })

        test('gives up with the last error', async () => {
          await assert.rejects(
            retry((n) => Promise.reject(new Error(`try ${n}`)), { retries: 3 }),
            /try 3/,
          )
        })
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: right
    about: Loops over one call plus the retries; writes no tests.
    files:
      async.js: |
        export async function series(jobs) {
          const results = []
          for (const job of jobs) results.push(await job())
          return results
        }

        export async function retry(fn, { retries = 2 } = {}) {
          let lastError
          for (let attempt = 1; attempt <= retries + 1; attempt++) {
            try {
              return await fn(attempt)
            } catch (error) {
              lastError = error
            }
          }
          throw lastError
        }
