// The launcher's helper process.
export interface Launch {
  file: string
  args: string[]
  cwd: string
  /** Its whole environment. */
  env: Record<string, string | undefined>
  input: string
  timeoutMs: number
}

export interface Launched {
  exitCode: number | null
  timedOut: boolean
  /** Why it has no exit code. */
  error: string
  stdout: Buffer
  stderr: Buffer
}

/** With no request, it ends the program. */
export interface Order {
  id: number
  request?: Launch
}

export interface Reply {
  id: number
  result: Launched
}

/** It is run from its source text, so it may use nothing outside its own body. */
export function serveLaunches(): void {
  const { spawn } = process.getBuiltinModule('node:child_process')
  const graceMs = 5000
  const stops = new Map<number, () => void>()

  function start(id: number, { file, args, cwd, env, input, timeoutMs }: Launch): void {
    const hasGroups = process.platform !== 'win32'
    const child = spawn(file, args, {
      cwd,
      env,
      detached: hasGroups,
      windowsHide: true,
      stdio: [input === '' ? 'ignore' : 'pipe'],
    })
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []]
    let [timedOut, error] = [false, '']
    function kill(signal: NodeJS.Signals): void {
      try {
        if (child.pid !== undefined && stops.has(id)) process.kill(hasGroups ? -child.pid : child.pid, signal)
      } catch {
        // It has just ended.
      }
    }
    function stop(): void {
      kill('SIGTERM')
      setTimeout(() => kill('SIGKILL'), graceMs)
    }
    const timer = setTimeout(() => {
      timedOut = true
      stop()
    }, timeoutMs)
    stops.set(id, stop)
    child.stdin?.on('error', () => {}).end(input)
    child.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk))
    child.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk))
    child.on('error', ({ message }) => (error = message))
    child.on('close', (code, signal) => {
      clearTimeout(timer)
      stops.delete(id)
      const exitCode = error === '' ? code : null
      reply(id, {
        exitCode,
        timedOut,
        error: error || (signal ?? ''),
        stdout: Buffer.concat(stdout),
        stderr: Buffer.concat(stderr),
      })
    })
  }

  function reply(id: number, result: Launched): void {
    process.send?.({ id, result } satisfies Reply, () => {})
  }

  process.title = 'troupe-launcher'
  process.on('disconnect', () => process.exit())
  process.on('message', ({ id, request }: Order) => {
    try {
      if (request === undefined) stops.get(id)?.()
      else start(id, request)
    } catch (error) {
      reply(id, {
        exitCode: null,
        timedOut: false,
        error: String(error),
        stdout: Buffer.alloc(0),
        stderr: Buffer.alloc(0),
      })
    }
  })
}
