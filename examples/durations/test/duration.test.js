import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseDuration } from '../duration.js'

await test('one unit', () => assert.equal(parseDuration('45s'), 45))
await test('several units', () => assert.equal(parseDuration('1h30m'), 5400))
