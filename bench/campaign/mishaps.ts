// Makes the world fail for a while, inside the host process.
import { spawn } from 'node:child_process'
import Sqlite from 'better-sqlite3'
import { openDataFolder } from '../../src/actors/base/data-folder.ts'
import { fillDisk } from './full-disk.ts'
import { dataIn, type Mishap } from './scenario.ts'

const suspendedSeconds = 4
/** Shorter than a suspension, which would therefore end an agent or a command if it were counted. */
export const tightLimitMs = 3000

const lastsMs = 700

/** While it is down, it fails the next request of any agent. */
export const provider = { isDown: false }

/** Returns how to end it early. */
export function cause(mishap: Mishap, folder: string): () => void {
  switch (mishap) {
    case 'outage':
      provider.isDown = true
      return () => void (provider.isDown = false)
    case 'lock': {
      const other = new Sqlite(openDataFolder(dataIn(folder)).database)
      other.exec('BEGIN IMMEDIATE')
      return endingSoon(() => void other.close())
    }
    case 'suspend':
      spawn('sh', ['-c', `sleep ${suspendedSeconds}; kill -CONT ${process.pid}`], { stdio: 'ignore' })
      process.kill(process.pid, 'SIGSTOP')
      return () => {}
    case 'fill':
    case 'fill-around-database':
      return endingSoon(fillDisk(folder))
  }
}

function endingSoon(end: () => void): () => void {
  const timer = setTimeout(end, lastsMs)
  return () => {
    clearTimeout(timer)
    end()
  }
}
