// The dsh that the CLI starts for one run, when no other is there to take it.
import { execa, type ResultPromise } from 'execa'
import { TroupeError } from '../../../actors/base/errors.ts'
import { clipStart, plain } from '../../../actors/base/text.ts'
import { settlesWithin } from '../../../actors/base/wait.ts'
import { Tail } from '../../../actors/process/tail.ts'
import { verbatim } from '../../../machines/base/message.ts'
import { bootArguments, dshCommand, needsPage, onlyRunVariable } from '../../compat/launch.ts'

export interface OwnDshOptions {
  home: string
  /** Undefined if no profile has Troupe. */
  profileFolder: string | undefined
  cwd: string
  runId: string
  tell: (text: string) => void
}

const mostLaunches = 3
/** One that has lived this long has worked, so its end does not count against the next. */
const workedMs = 60_000
/** dsh gives its own shutdown 5 s. */
const shutdownMs = 8000
const outputChars = 2000

export class OwnDsh {
  readonly #options: OwnDshOptions
  #process: ResultPromise<{ stdin: 'pipe'; all: true; buffer: false; reject: false }> | undefined
  #output = new Tail(0)
  #launches = 0
  #withPage = false

  constructor(options: OwnDshOptions) {
    this.#options = options
  }

  get isRunning(): boolean {
    return this.#process !== undefined
  }

  /** Throws once it has ended several times in a row. */
  ensureRunning(): void {
    const { home, profileFolder, cwd, runId, tell } = this.#options
    if (this.isRunning) return
    if (profileFolder === undefined)
      throw new TroupeError(
        verbatim(`No dsh is running, and no profile in ${home} has Troupe installed.`),
        verbatim('Set DSH_HOME to the home that has it, or install Troupe as its README says.'),
      )
    if (++this.#launches > mostLaunches) throw this.failure('keeps ending')
    if (!this.#withPage && needsPage(this.#output.text())) {
      tell(
        "This profile does not boot without its web server, so dsh's page is open on this machine until the run stops.",
      )
      this.#withPage = true
    }

    const [file, ...args] = dshCommand(home)
    // Detached, so that Ctrl-C reaches the CLI alone, which pauses the run in the person's name.
    const dsh = execa(file, [...args, ...bootArguments(profileFolder, this.#withPage)], {
      cwd,
      env: { DSH_HOME: home, [onlyRunVariable]: runId },
      stdin: 'pipe',
      all: true,
      buffer: false,
      reject: false,
      detached: true,
      killDescendants: true,
    })
    const output = new Tail(4 * outputChars)
    dsh.all.on('data', (chunk: Buffer) => output.push(chunk))
    this.#process = dsh
    this.#output = output
    void dsh.then(({ durationMs, originalMessage = '' }) => {
      output.push(Buffer.from(originalMessage))
      if (durationMs > workedMs) this.#launches = 0
      this.#process = undefined
    })
  }

  /** `what` completes "The dsh that was started …". */
  failure(what: string): TroupeError {
    const said = clipStart(plain(this.#output.text()).trim(), outputChars)
    return new TroupeError(
      verbatim(`The dsh that was started for the run ${what}.${said && ` It said:\n${said}`}`),
      verbatim('Check that `dsh` is on the PATH and boots, and run `troupe doctor`.'),
    )
  }

  async stop(): Promise<void> {
    const dsh = this.#process
    dsh?.stdin.end()
    await settlesWithin(dsh ?? Promise.resolve(), shutdownMs)
    dsh?.kill('SIGKILL')
  }
}
