// Starts short programs from a small helper process. A fork costs time in proportion to the parent's memory and
// blocks its event loop, so from dsh itself each git command took several times as long.
import { spawn, type ChildProcess } from 'node:child_process'
import { environmentWithoutSecrets } from './environment.ts'
import { serveLaunches, type Launch, type Launched, type Order, type Reply } from './launcher-process.ts'

const idleMs = 10_000

interface Helper {
  child: ChildProcess
  waiting: Map<number, (result: Launched) => void>
  idleTimer?: NodeJS.Timeout
}

let current: Helper | undefined
let serial = 0

/** Resolves once the program has ended, also after an abort. It never rejects. */
export async function launch(request: Launch, signal?: AbortSignal): Promise<Launched> {
  const helper = (current ??= startHelper())
  const { child, waiting } = helper
  const id = ++serial
  const send = (order: Order): void => void child.send(order, () => {})
  const stop = (): void => send({ id })
  const result = new Promise<Launched>((resolve) => waiting.set(id, resolve))
  clearTimeout(helper.idleTimer)
  child.ref()
  send({ id, request })
  signal?.addEventListener('abort', stop)
  try {
    return await result
  } finally {
    signal?.removeEventListener('abort', stop)
    waiting.delete(id)
    if (waiting.size === 0) {
      child.unref()
      clearTimeout(helper.idleTimer)
      helper.idleTimer = setTimeout(() => retire(helper, ''), idleMs).unref()
    }
  }
}

function startHelper(): Helper {
  const child = spawn(process.execPath, ['--max-semi-space-size=1', '-e', `(${String(serveLaunches)})()`], {
    cwd: '/',
    env: { ...environmentWithoutSecrets(), NODE_OPTIONS: undefined, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
    // Ctrl-C must pause the run, and not fail an attempt.
    detached: true,
    windowsHide: true,
  })
  const helper: Helper = { child, waiting: new Map() }
  child.channel?.unref()
  child.on('message', ({ id, result }: Reply) => helper.waiting.get(id)?.(result))
  child.on('error', ({ message }) => retire(helper, message))
  child.on('exit', () => retire(helper, "Troupe's helper process was ended."))
  return helper
}

function retire(helper: Helper, error: string): void {
  if (current === helper) current = undefined
  if (helper.child.connected) helper.child.disconnect()
  const nothing = Buffer.alloc(0)
  for (const resolve of helper.waiting.values())
    resolve({ exitCode: null, timedOut: false, error, stdout: nothing, stderr: nothing })
}
