// A global set-up: the Node processes that tests start share their compiled code.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** It lasts one run, because it also gains an entry for each script in each scratch folder. */
export default function setup() {
  if (process.env.NODE_COMPILE_CACHE) return undefined
  const folder = mkdtempSync(join(tmpdir(), 'troupe-compiled-'))
  process.env.NODE_COMPILE_CACHE = folder
  return () => {
    delete process.env.NODE_COMPILE_CACHE
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  }
}
