task: Add a method `once(event, listener)` to `Emitter` in `emitter.js`. The listener is called with the emitted arguments on the next emit of that event only. Calling `off(event, listener)` with the same function before then cancels it. Other listeners of the event must still all be called, in the order they were added.
check: node --test
base:
  emitter.js: |
    export class Emitter {
      listeners = new Map()

      on(event, listener) {
        this.listeners.set(event, [...(this.listeners.get(event) ?? []), listener])
      }

      off(event, listener) {
        const kept = (this.listeners.get(event) ?? []).filter((fn) => fn !== listener)
        this.listeners.set(event, kept)
      }

      emit(event, ...args) {
        for (const fn of this.listeners.get(event) ?? []) fn(...args)
      }
    }
  package.json: |
    { "type": "module" }
  test/emitter.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { Emitter } from '../emitter.js'

    test('calls a listener until it is removed', () => {
      const emitter = new Emitter()
      const seen = []
      const listener = (n) => seen.push(n)
      emitter.on('tick', listener)
      emitter.emit('tick', 1)
      emitter.off('tick', listener)
      emitter.emit('tick', 2)
      assert.deepEqual(seen, [1])
    })
hidden:
  test/acceptance.test.js: |
    import assert from 'node:assert/strict'
    import { test } from 'node:test'
    import { Emitter } from '../emitter.js'

    test('fires once, in order, with the arguments', () => {
      const emitter = new Emitter()
      const seen = []
      emitter.on('e', () => seen.push('first'))
      emitter.once('e', (a, b) => seen.push(a + b))
      emitter.on('e', () => seen.push('last'))
      emitter.emit('e', 1, 2)
      emitter.emit('e', 3, 4)
      assert.deepEqual(seen, ['first', 3, 'last', 'first', 'last'])
    })

    test('off cancels it', () => {
      const emitter = new Emitter()
      const listener = () => assert.fail('was cancelled')
      emitter.once('e', listener)
      emitter.off('e', listener)
      emitter.emit('e')
    })
entries:
  - kind: right
    about: Wraps the listener and teaches off about the wrapper.
    files:
      emitter.js: |
        export class Emitter {
          listeners = new Map()

          on(event, listener) {
            this.listeners.set(event, [...(this.listeners.get(event) ?? []), listener])
          }

          once(event, listener) {
            const wrapper = (...args) => {
              this.off(event, wrapper)
              listener(...args)
            }
            wrapper.original = listener
            this.on(event, wrapper)
          }

          off(event, listener) {
            const kept = (this.listeners.get(event) ?? []).filter((fn) => fn !== listener && fn.original !== listener)
            this.listeners.set(event, kept)
          }

          emit(event, ...args) {
            for (const fn of this.listeners.get(event) ?? []) fn(...args)
          }
        }
      test/once.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { Emitter } from '../emitter.js'

        test('once fires a single time', (t) => {
          const emitter = new Emitter()
          const listener = t.mock.fn()
          emitter.once('ready', listener)
          emitter.emit('ready', 'a')
          emitter.emit('ready', 'b')
          assert.deepEqual(
            listener.mock.calls.map((call) => call.arguments),
            [['a']],
          )
        })

        test('off cancels a once listener', (t) => {
          const emitter = new Emitter()
          const listener = t.mock.fn()
          emitter.once('ready', listener)
          emitter.off('ready', listener)
          emitter.emit('ready')
          assert.equal(listener.mock.callCount(), 0)
        })
  - kind: wrong
    about: Keeps once listeners in a second list, so they always run after the ordinary ones.
    files:
      emitter.js: |
        export class Emitter {
          listeners = new Map()
          pending = new Map()

          on(event, listener) {
            this.listeners.set(event, [...(this.listeners.get(event) ?? []), listener])
          }

          once(event, listener) {
            this.pending.set(event, [...(this.pending.get(event) ?? []), listener])
          }

          off(event, listener) {
            for (const table of [this.listeners, this.pending]) {
              table.set(
                event,
                (table.get(event) ?? []).filter((fn) => fn !== listener),
              )
            }
          }

          emit(event, ...args) {
            const due = [...(this.listeners.get(event) ?? []), ...(this.pending.get(event) ?? [])]
            this.pending.delete(event)
            for (const fn of due) fn(...args)
          }
        }
      test/emitter.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { Emitter } from '../emitter.js'

        test('calls a listener until it is removed', () => {
          const emitter = new Emitter()
          const seen = []
          const listener = (n) => seen.push(n)
          emitter.on('tick', listener)
          emitter.emit('tick', 1)
          emitter.off('tick', listener)
          emitter.emit('tick', 2)
          assert.deepEqual(seen, [1])
        })

        test('once runs beside ordinary listeners, and can be cancelled', () => {
          const emitter = new Emitter()
          const log = []
          const cancelled = () => log.push('cancelled')
          emitter.on('go', (n) => log.push(`on ${n}`))
          emitter.once('go', (n) => log.push(`once ${n}`))
          emitter.once('go', cancelled)
          emitter.off('go', cancelled)
          emitter.emit('go', 1)
          emitter.emit('go', 2)
          assert.deepEqual(log, ['on 1', 'once 1', 'on 2'])
        })
  - kind: wrong
    about: Registers a wrapper that off cannot find by the original function.
    files:
      emitter.js: |
        export class Emitter {
          listeners = new Map()

          on(event, listener) {
            this.listeners.set(event, [...(this.listeners.get(event) ?? []), listener])
          }

          once(event, listener) {
            const single = (...args) => {
              this.off(event, single)
              listener(...args)
            }
            this.on(event, single)
          }

          off(event, listener) {
            const kept = (this.listeners.get(event) ?? []).filter((fn) => fn !== listener)
            this.listeners.set(event, kept)
          }

          emit(event, ...args) {
            for (const fn of this.listeners.get(event) ?? []) fn(...args)
          }
        }
      test/once.test.js: |
        import assert from 'node:assert/strict'
        import { test } from 'node:test'
        import { Emitter } from '../emitter.js'

        test('a once listener does not disturb the next listener', () => {
          const bus = new Emitter()
          const calls = []
          bus.once('save', () => calls.push('a'))
          bus.on('save', () => calls.push('b'))
          bus.emit('save')
          bus.emit('save')
          assert.deepEqual(calls, ['a', 'b', 'b'])
        })
  - kind: idle
    about: Changes nothing.
    files: {}
