import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, onTestFinished, test } from 'vitest'
import { bash } from '../../scripts/harness/scripted-model.ts'
import { Database } from '../../src/actors/store/database.ts'
import { research, stage } from './stage.ts'

const damage = (path: string) => writeFileSync(path, 'not a database, '.repeat(100))

function upgrade(path: string) {
  const db = new Database(path)
  db.run('PRAGMA user_version = 99')
  db.close()
}

function lock(path: string) {
  new Database(path).close()
  const other = new Sqlite(path)
  onTestFinished(() => void other.close())
  other.exec('BEGIN IMMEDIATE')
}

test.each([
  ['damaged', damage, 'move it aside'],
  ['from a newer Troupe', upgrade, 'Update dsh-troupe'],
  ['locked', lock, 'locked by another program'],
])('with a database that is %s, dsh works and a run is refused with the remedy', async (_, spoil, remedy) => {
  const s = await stage()
  const path = join(s.home, 'troupe', 'troupe.db')
  mkdirSync(join(s.home, 'troupe'))
  spoil(path)
  // Closing a file drops this process's locks on it, so the locked one is not read.
  const bytes = () => (spoil === lock ? null : readFileSync(path))
  const before = bytes()

  const { exitCode, results } = await s.headless([research(), bash('echo still works')])
  expect(exitCode).toBe(0)
  expect(results).toEqual([expect.stringContaining(remedy), expect.stringContaining('still works')])
  expect(bytes()).toEqual(before)
})
