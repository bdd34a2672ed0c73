import assert from 'node:assert/strict'
import { test } from 'node:test'
import { capitalize } from '../text.js'

test('capitalize changes only the first letter', () => {
  assert.equal(capitalize('hello world'), 'Hello world')
})
