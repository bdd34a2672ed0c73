import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Database } from '../../../src/actors/store/database.ts'
import { isLocked, tryLock } from '../../../src/actors/store/file-lock.ts'
import { scratchFolder } from '../../support/scratch.ts'

test('the database syncs every commit to a write-ahead log', () => {
  const db = new Database(join(scratchFolder(), 'db'))
  expect([db.get('PRAGMA journal_mode'), db.get('PRAGMA synchronous')]).toEqual([
    { journal_mode: 'wal' },
    { synchronous: 2 },
  ])
  db.close()
})

test('a newer format and a damaged file are refused, and left as they are', () => {
  const [newer, damaged] = [join(scratchFolder(), 'db'), join(scratchFolder(), 'db')]
  const db = new Database(newer)
  db.run('PRAGMA user_version = 99')
  db.close()
  writeFileSync(damaged, 'not a database, '.repeat(100))
  const before = [readFileSync(newer), readFileSync(damaged)]

  expect(() => new Database(newer)).toThrow(/has format 99[^]*Update dsh-troupe/)
  expect(() => new Database(damaged)).toThrow(/cannot open its database[^]*move it aside/)
  expect([readFileSync(newer), readFileSync(damaged)]).toEqual(before)
})

test('a lock has one holder, and looking at it does not free it', () => {
  const path = join(scratchFolder(), 'lock')
  const lock = tryLock(path)!
  expect([isLocked(path), isLocked(path)]).toEqual([true, true])
  lock.release()
  expect(isLocked(path)).toBe(false)
})
