// A real dsh in the web profile, which resumes interrupted runs as it boots.
import { randomUUID } from 'node:crypto'
import { dsh, type DshOptions, type DshProcess } from '../../scripts/harness/dsh.ts'

export interface WebHost {
  process: DshProcess
  /** Opens a session in the folder, and says this in it. */
  prompt: (cwd: string, text: string) => Promise<void>
}

export async function bootWebHost(options: DshOptions): Promise<WebHost> {
  const host = dsh(['--profile', 'web', '--no-open', '--host', '127.0.0.1', '--port', '0'], options)
  const url = await new Promise<string>((resolve, reject) => {
    let output = ''
    host.all.on('data', (chunk: Buffer) => {
      output += chunk.toString()
      const address = /dsh web: (http:\/\/[\d.]+:\d+)\s/.exec(output)?.[1]
      if (address !== undefined) resolve(address)
    })
    void host.then(() => reject(new Error(`dsh ended before it had booted:\n${output}`)))
  })

  async function rpc(method: string, payload: object): Promise<void> {
    const response = await fetch(`${url}/api/${method}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
    })
    const { result } = (await response.json()) as { result: { ok: boolean; error?: unknown } }
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
  }

  return {
    process: host,
    async prompt(cwd, text) {
      const sessionId = `session-${randomUUID()}`
      await rpc('session.create', { cwd, sessionId })
      await rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
    },
  }
}
