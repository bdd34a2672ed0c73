task: Add `compareVersions(a, b)` to `version.js`; it returns a negative number when `a` is older than `b`, a positive number when it is newer, and 0 when they are equal. Versions are dot-separated whole numbers, compared numerically from the left, with an optional leading `v` that is ignored. They may have any number of parts, and missing parts count as 0, so `1.2` equals `1.2.0`.
check: node --test
base:
  version.js: |
    export function isVersion(text) {
      return /^v?\d+(\.\d+)*$/.test(text)
    }
  package.json: |
    { "type": "module" }
  test/version.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { isVersion } from '../version.js'

    test('recognises versions', () => {
      assert.equal(isVersion('v1.2.3'), true)
      assert.equal(isVersion('1..2'), false)
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { compareVersions } from '../version.js'

    test('compares numerically', () => {
      assert.ok(compareVersions('1.9.0', '1.10.0') < 0)
      assert.ok(compareVersions('v2', '1.99') > 0)
    })

    test('missing parts are zero', () => {
      assert.ok(compareVersions('1.2', 'v1.2.0') === 0)
      assert.ok(compareVersions('1.2', '1.2.1') < 0)
    })

    test('any number of parts', () => {
      assert.ok(compareVersions('1.2.3.5', '1.2.3.4') > 0)
    })
entries:
  - kind: idle
    about: Changes nothing.
    files: {}
  - kind: wrong
    about: Compares three parts only; its tests expect exactly -1 and 1.
    files:
      version.js: |
        export function isVersion(text) {
          return /^v?\d+(\.\d+)*$/.test(text)
        }

        function parse(version) {
          const [major, minor = 0, patch = 0] = version.replace(/^v/, '').split('.').map(Number)
          return { major, minor, patch }
        }

        export function compareVersions(a, b) {
          const left = parse(a)
          const right = parse(b)
          return Math.sign(left.major - right.major || left.minor - right.minor || left.patch - right.patch)
        }
      test/compare.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { compareVersions } from '../version.js'

        test('orders versions', () => {
          assert.equal(compareVersions('1.2.0', '1.10.0'), -1)
          assert.equal(compareVersions('3.0.0', 'v1.4.7'), 1)
        })

        test('pads short versions', () => {
          assert.equal(compareVersions('1.2', '1.2.0'), 0)
        })
  - kind: right
    about: Returns the first difference between padded parts; tests by sorting.
    files:
      version.js: |
        export function isVersion(text) {
          return /^v?\d+(\.\d+)*$/.test(text)
        }

        export function compareVersions(a, b) {
          const [x, y] = [a, b].map((version) => version.replace(/^v/, '').split('.'))
          for (let i = 0; i < Math.max(x.length, y.length); i++) {
            const difference = Number(x[i] ?? 0) - Number(y[i] ?? 0)
            if (difference !== 0) return difference
          }
          return 0
        }
      test/compare.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { compareVersions } from '../version.js'

        test('sorts a list of versions', () => {
          assert.deepEqual(['1.10', 'v2', '1.9.1', '1.9'].sort(compareVersions), ['1.9', '1.9.1', '1.10', 'v2'])
        })

        test('trailing zeros do not matter', () => {
          assert.equal(compareVersions('v1', '1.0.0.0'), 0)
        })
