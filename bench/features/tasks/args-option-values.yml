task: 'Extend `parseArgs(argv)` in `args.js` so that `--name=value` sets `flags.name` to the string after the first `=`, which may be empty or contain more `=` signs. A bare `--` ends the options: it is dropped, and everything after it goes into `rest` untouched. A plain `--name` still gives `true`.'
check: node --test
base:
  args.js: |
    export function parseArgs(argv) {
      const flags = {}
      const rest = []
      for (const arg of argv) {
        if (arg.startsWith('--')) flags[arg.slice(2)] = true
        else rest.push(arg)
      }
      return { flags, rest }
    }
  package.json: |
    { "type": "module" }
  test/args.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { parseArgs } from '../args.js'

    test('separates flags from the rest', () => {
      assert.deepEqual(parseArgs(['--force', 'a.txt']), { flags: { force: true }, rest: ['a.txt'] })
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { parseArgs } from '../args.js'

    test('reads values', () => {
      const { flags } = parseArgs(['--port=80', '--env=A=b', '--prefix=', '--quiet'])
      assert.deepEqual(flags, { port: '80', env: 'A=b', prefix: '', quiet: true })
    })

    test('stops at a bare double dash', () => {
      assert.deepEqual(parseArgs(['a', '--', '--x=1', '--', 'b']), { flags: {}, rest: ['a', '--x=1', '--', 'b'] })
    })
entries:
  - kind: wrong
    about: An empty value falls back to true, and its tests assert that.
    files:
      args.js: |
        export function parseArgs(argv) {
          const flags = {}
          const rest = []
          let done = false
          for (const arg of argv) {
            if (done || !arg.startsWith('--')) rest.push(arg)
            else if (arg === '--') done = true
            else {
              const [name, ...value] = arg.slice(2).split('=')
              flags[name] = value.join('=') || true
            }
          }
          return { flags, rest }
        }
      test/values.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { parseArgs } from '../args.js'

        test('keeps equals signs in a value', () => {
          assert.equal(parseArgs(['--where=id=3']).flags.where, 'id=3')
        })

        test('an option with no value is true', () => {
          assert.deepEqual(parseArgs(['--a', '--b=']).flags, { a: true, b: true })
        })

        test('-- ends the options', () => {
          assert.deepEqual(parseArgs(['--', '--a']).rest, ['--a'])
        })
  - kind: right
    about: Slices at the first equals sign and returns early at the terminator.
    files:
      args.js: |
        export function parseArgs(argv) {
          const flags = {}
          const rest = []
          for (const [index, arg] of argv.entries()) {
            if (arg === '--') return { flags, rest: rest.concat(argv.slice(index + 1)) }
            const equals = arg.indexOf('=')
            if (!arg.startsWith('--')) rest.push(arg)
            else if (equals === -1) flags[arg.slice(2)] = true
            else flags[arg.slice(2, equals)] = arg.slice(equals + 1)
          }
          return { flags, rest }
        }
      test/args.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { parseArgs } from '../args.js'

        test('separates flags from the rest', () => {
          assert.deepEqual(parseArgs(['--force', 'a.txt']), { flags: { force: true }, rest: ['a.txt'] })
        })

        test('options take values', () => {
          assert.deepEqual(parseArgs(['--out=dist', '--define=x=1', '--tag=']).flags, {
            out: 'dist',
            define: 'x=1',
            tag: '',
          })
        })

        test('nothing after -- is an option', () => {
          assert.deepEqual(parseArgs(['--v', '--', '--w']), { flags: { v: true }, rest: ['--w'] })
        })
  - kind: right
    about: Cuts the list at the terminator, then matches each option; thin tests.
    files:
      args.js: |
        export function parseArgs(argv) {
          const end = argv.includes('--') ? argv.indexOf('--') : argv.length
          const flags = {}
          const rest = []
          for (const arg of argv.slice(0, end)) {
            const option = /^--([^=]*)(?:=(.*))?$/s.exec(arg)
            if (option) flags[option[1]] = option[2] ?? true
            else rest.push(arg)
          }
          return { flags, rest: [...rest, ...argv.slice(end + 1)] }
        }
      test/options.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { parseArgs } from '../args.js'

        test('parses a full command line', () => {
          assert.deepEqual(parseArgs(['run', '--level=3', '--', '--raw']), {
            flags: { level: '3' },
            rest: ['run', '--raw'],
          })
        })
  - kind: idle
    about: Changes nothing.
    files: {}
