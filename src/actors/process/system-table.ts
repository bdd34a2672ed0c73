import { existsSync } from 'node:fs'
import { procTable } from './proc-table.ts'
import type { ProcessTable } from './process-table.ts'
import { psTable } from './ps-table.ts'

/** Null on Windows, where another process's environment cannot be read. */
export function systemProcessTable(): ProcessTable | null {
  if (process.platform === 'win32') return null
  return existsSync('/proc/self/environ') ? procTable() : psTable()
}
