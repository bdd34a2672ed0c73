// Preloaded into a test's dsh. Its own packages find each other in the same places at every boot, and the
// search is about a tenth of the boot. Every import of Troupe's, and of a profile's, is still resolved afresh.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { registerHooks } from 'node:module'
import { isMainThread } from 'node:worker_threads'

const dshPackages = new URL('../../node_modules/', import.meta.url).href
const path = process.env.TEST_RESOLVE_CACHE
const known = new Map(existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : [])
const sizeAtStart = known.size

registerHooks({
  resolve(specifier, context, nextResolve) {
    if (!context.parentURL?.startsWith(dshPackages)) return nextResolve(specifier, context)
    const key = `${context.parentURL} ${specifier} ${context.conditions.includes('import')}`
    if (known.has(key)) return { ...known.get(key), shortCircuit: true }
    const found = nextResolve(specifier, context)
    if (found.url.startsWith(dshPackages)) known.set(key, { url: found.url, format: found.format })
    return found
  },
})

process.on('exit', () => {
  if (!isMainThread || known.size === sizeAtStart) return
  // Another dsh must never read it half written.
  writeFileSync(`${path}.${process.pid}`, JSON.stringify([...known]))
  renameSync(`${path}.${process.pid}`, path)
})
