import { readdirSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { writeFiles } from '../../../scripts/harness/repository.ts'
import { removeRunawayFiles, requireRoomAfter } from '../../../src/actors/workspace/disk.ts'
import { scratchFolder } from '../../support/scratch.ts'

const disk = vi.hoisted(() => ({ bsize: 1, blocks: 1000, bavail: 0 }))
vi.mock('node:fs/promises', async (original) => ({ ...(await original<object>()), statfs: async () => disk }))

test('on a full disk, only a huge file that the command wrote is deleted', async () => {
  const folder = scratchFolder()
  writeFiles(folder, { data: 'x'.repeat(600), small: 'x', log: 'x'.repeat(600) })
  utimesSync(join(folder, 'data'), 1, 1)
  disk.bavail = 2e6
  expect(await removeRunawayFiles(folder, 5000)).toBe(false)
  disk.bavail = 0
  expect([await removeRunawayFiles(folder, 5000), readdirSync(folder)]).toEqual([true, ['data', 'small']])
})

test("a command's word that it had no room counts only on a nearly full disk", async () => {
  disk.bavail = 3e6
  await expect(requireRoomAfter('Error: ENOSPC', '.')).rejects.toMatchObject({ state: 'waitingForDisk' })
  await requireRoomAfter('Error: wrong answer', '.')
  disk.bavail = 5e9
  await requireRoomAfter('Error: ENOSPC', '.')
})
