// Runs the real dsh, with the packed plugin, in a home of its own.
import { randomUUID } from 'node:crypto'
import { mkdir, rename, writeFile } from 'node:fs/promises'
import { delimiter, dirname, join } from 'node:path'
import { execa, type ResultPromise } from 'execa'

export const projectRoot = join(import.meta.dirname, '..', '..')

/** Run by Node itself: pnpm's shims do not `exec`, so a signal would reach only the shim. */
export const dshBin = join(projectRoot, 'node_modules', '@deepseek-ai', 'dsh', 'lib', 'bin.js')

export type Profile = 'headless' | 'web'

export interface DshOptions {
  home: string
  cwd?: string
  /** A scripted model's address. With `own`, dsh uses the key and addresses of the caller's environment. */
  model?: string
  env?: Record<string, string>
}

export type DshProcess = ResultPromise<{ stdin: 'ignore'; reject: false; all: true }>

/** Nothing listens on the discard port, so a dsh that is given no model reaches none. */
const noModel = 'http://127.0.0.1:9'

/** For a dsh that installs a package, and so may need the registry. */
export const online: Record<string, string> = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS ?? '' }

export function dshEnvironment({ home, model = noModel, env }: DshOptions): Record<string, string> {
  return {
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    ...(model !== 'own' && {
      DEEPSEEK_API_KEY: 'stand-in',
      DEEPSEEK_BASE_URL: model,
      DEEPSEEK_SEARCH_BASE_URL: model,
      // A key of the developer's own would send Troupe to the real Jev.
      JEV_API_KEY: '',
      no_proxy: '127.0.0.1',
      // Nothing on loopback needs them, and Node would read them at every start.
      NODE_EXTRA_CA_CERTS: '',
    }),
    ...env,
  }
}

export function dsh(args: string[], options: DshOptions): DshProcess {
  return execa(process.execPath, [dshBin, ...args], {
    cwd: options.cwd,
    env: dshEnvironment(options),
    stdin: 'ignore',
    reject: false,
    all: true,
  })
}

export async function pack(folder: string): Promise<string> {
  const tarball = join(folder, 'dsh-troupe.tgz')
  await mkdir(folder, { recursive: true })
  await execa('pnpm', ['pack', '--out', tarball], { cwd: projectRoot })
  return tarball
}

export async function install(home: string, profile: Profile, tarball: string): Promise<void> {
  const { failed, all } = await dsh(['plugin', '--profile', profile, 'add', tarball], {
    home,
    cwd: dirname(tarball),
    env: online,
  })
  if (failed) throw new Error(`dsh plugin add failed:\n${all}`)
}

/** JSON is YAML too. */
export async function configure(
  home: string,
  profile: Profile,
  config: object,
  otherRows: object[] = [],
): Promise<void> {
  const rows = [{ id: 'troupe', name: 'dsh-troupe', config }, ...otherRows]
  const path = join(home, 'profiles', profile, 'cordis.patch.yml')
  // A running dsh must never read it half written.
  await writeFile(`${path}.new`, JSON.stringify(rows, null, 2))
  await rename(`${path}.new`, path)
}

export function installedCli(home: string, profile: Profile): string {
  return join(home, 'profiles', profile, 'node_modules', 'dsh-troupe', 'lib', 'cli.js')
}

/** Waits for a web dsh to listen. */
export function webUrlOf(host: DshProcess): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>()
  let output = ''
  host.all.on('data', (chunk: Buffer) => {
    output += chunk.toString()
    const url = /dsh web: (http:\/\/[\d.:]+)\s/.exec(output)?.[1]
    if (url !== undefined) resolve(url)
  })
  void host.then(() => reject(new Error(`dsh ended before it listened:\n${output}`)))
  return promise
}

export async function webRpc(url: string, method: string, payload: object): Promise<unknown> {
  const body = JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload })
  const response = await fetch(`${url}/api/${method}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  })
  const { result } = (await response.json()) as { result: { ok: boolean; value?: unknown; error?: unknown } }
  if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
  return result.value
}
