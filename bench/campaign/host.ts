import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { readFile, symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { build, type Plugin } from 'esbuild'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import type { Job, LifeReport } from './host-process.ts'

const hangMs = 60_000

/** The saves that come before work starts: in every effect, and straight after every event from outside. */
const saves = [
  { filter: /runtime\/effect\.ts$/, save: /scope\.save\(\)/ },
  { filter: /runtime\/live-actor\.ts$/, save: /(?<=\.send\(event\)\s+)this\.save\(\)/ },
]

/** A Troupe whose effects start without saving first. The campaign must find it out. */
const withoutSave: Plugin = {
  name: 'without-save',
  setup(bundler) {
    for (const { filter, save } of saves)
      bundler.onLoad({ filter }, async ({ path }) => {
        const source = await readFile(path, 'utf8')
        if (!save.test(source)) throw new Error(`${path} has no save to take out.`)
        return { contents: source.replace(save, ''), loader: 'ts' }
      })
  },
}

/** Gives jobs to a host process, and starts another after each crash. */
export class Host {
  readonly #entry: string
  #process: ChildProcess | undefined

  private constructor(entry: string) {
    this.#entry = entry
  }

  /** Bundled, because it boots once for every crash. */
  static async build(folder: string, { skipsSave = false } = {}): Promise<Host> {
    const outfile = join(folder, 'host.mjs')
    await symlink(join(projectRoot, 'node_modules'), join(folder, 'node_modules'))
    await build({
      entryPoints: [join(import.meta.dirname, 'host-process.ts')],
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      external: ['better-sqlite3'],
      plugins: skipsSave ? [withoutSave] : [],
      banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url)" },
    })
    return new Host(outfile)
  }

  /** Returns nothing if the job's crash came. */
  async live(job: Job): Promise<LifeReport | undefined> {
    const env = { ...process.env, NODE_COMPILE_CACHE: `${this.#entry}.cache` }
    const host = (this.#process ??= fork(this.#entry, { env, execArgv: [] }))
    const done = new AbortController()
    const watchdog = setTimeout(() => host.kill('SIGABRT'), hangMs)
    host.send(job)
    const [reply, signal] = (await Promise.race([once(host, 'message', done), once(host, 'exit', done)])) as [
      LifeReport | { error: string } | number | null,
      unknown,
    ]
    done.abort()
    clearTimeout(watchdog)
    if (typeof reply === 'object' && reply !== null) {
      if ('error' in reply) throw new Error(reply.error)
      return reply
    }
    this.#process = undefined
    if (signal === 'SIGKILL') return undefined
    throw new Error(
      signal === 'SIGABRT'
        ? 'The host hung.'
        : `The host exited with ${reply === null ? String(signal) : `status ${reply}`}.`,
    )
  }

  /** Once it has exited by itself, the next host finds its compiled code cached. */
  async stop(): Promise<void> {
    const host = this.#process
    this.#process = undefined
    host?.disconnect()
    if (host !== undefined) await once(host, 'exit')
  }
}
