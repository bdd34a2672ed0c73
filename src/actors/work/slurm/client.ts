// Slurm's own commands.
import { execa } from 'execa'
import { msg } from '../../../machines/base/message.ts'
import { TroupeError } from '../../base/errors.ts'
import { oneLine } from '../../base/text.ts'

export interface QueuedJob {
  id: string
  state: string
  node: string
  reason: string
  name: string
}

/** `problem` is set if Slurm did not answer. */
export interface Queue {
  askedAt: number
  jobs: QueuedJob[]
  problem?: string
}

const answerTimeoutMs = 120_000
const passing =
  /unable to contact|timed out|temporar|transport endpoint|zero bytes|connection re|MaxSubmit|submit limit|not available/i
const endedStates =
  /^(COMPLETED|FAILED|CANCELLED|TIMEOUT|OUT_OF_MEMORY|NODE_FAIL|BOOT_FAIL|PREEMPTED|DEADLINE|REVOKED|SPECIAL_EXIT)$/

export const hasEnded = ({ state }: QueuedJob): boolean => endedStates.test(state)

/** By cluster, the latest listing. All of this process's jobs share it. */
const listings = new Map<string, { askedAt: number; queue: Promise<Queue> }>()

export class Slurm {
  readonly #env: Record<string, string>

  /** A job inherits the environment that it is submitted with. */
  constructor(env: Record<string, string>) {
    const { SLURM_CONF } = process.env
    const own = Object.entries(env).filter(
      ([name]) => !name.startsWith('SQUEUE_') && !name.startsWith('SCANCEL_'),
    )
    this.#env = { ...(SLURM_CONF && { SLURM_CONF }), ...Object.fromEntries(own) }
  }

  /** Throws with Slurm's own message, unless it would accept such a job. */
  async requireAccepted(options: string[]): Promise<void> {
    const { problem } = await this.#run('sbatch', [...options, '--test-only'], '#!/bin/sh\n')
    if (problem !== undefined) throw refusalOf(problem)
  }

  /** Gives the job's id, or a problem that may pass. Even then Slurm may have taken the job. */
  async submit(options: string[], script: string): Promise<{ id: string } | { problem: string }> {
    const { stdout, problem } = await this.#run('sbatch', [...options, '--parsable'], script)
    if (problem === undefined) return { id: stdout.trim().split(';')[0] ?? '' }
    if (passing.test(problem)) return { problem }
    throw refusalOf(problem)
  }

  /** The person's jobs, as they were at `notBefore` or later. */
  queue(notBefore: number): Promise<Queue> {
    const cluster = this.#env.SLURM_CONF ?? ''
    const known = listings.get(cluster)
    if (known !== undefined && known.askedAt >= notBefore) return known.queue
    const askedAt = Date.now()
    const queue = this.#list(askedAt)
    listings.set(cluster, { askedAt, queue })
    return queue
  }

  /** Whether that has worked shows in the queue. */
  async cancel(name: string): Promise<void> {
    await this.#run('scancel', [`--name=${name}`, `--user=${process.getuid?.()}`])
  }

  async isDown(nodes: string): Promise<boolean> {
    const { stdout } = await this.#run('sinfo', ['--noheader', `--nodes=${nodes}`, '--format=%T'])
    return /down|drain|fail|maint|\*/.test(stdout)
  }

  async #list(askedAt: number): Promise<Queue> {
    const args = [
      '--noheader',
      '--all',
      `--user=${process.getuid?.()}`,
      '--states=all',
      '--format=%i|%T|%N|%j|%r',
    ]
    const { stdout, problem } = await this.#run('squeue', args)
    const jobs = stdout
      .split('\n')
      .filter(Boolean)
      .map((line): QueuedJob => {
        const [id = '', state = '', node = '', name = '', reason = ''] = line.split('|')
        return { id, state, node, name, reason }
      })
    return { askedAt, jobs, problem }
  }

  async #run(program: string, args: string[], input = ''): Promise<{ stdout: string; problem?: string }> {
    const options = { input, env: this.#env, extendEnv: false, reject: false, timeout: answerTimeoutMs }
    const { failed, code, stdout, stderr, shortMessage = '' } = await execa(program, args, options)
    if (code === 'ENOENT')
      throw new TroupeError(
        msg`Slurm's ${program} is not on the PATH.`,
        msg`Run dsh on a machine that can submit jobs, or take the runner out of the config.`,
      )
    return failed ? { stdout: '', problem: oneLine(stderr || shortMessage, 600) } : { stdout }
  }
}

function refusalOf(problem: string): TroupeError {
  return new TroupeError(
    msg`Slurm did not accept the job: ${problem}`,
    msg`Check the runner's options, and that the cluster is up.`,
  )
}
