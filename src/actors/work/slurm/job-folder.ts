// All that is known of a job is in its folder on the shared disk, so any later host can take it up.
import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { mkdir, open, rename, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import * as z from 'zod'
import { messageSchema } from '../../../machines/base/message.ts'
import { hasCode } from '../../base/errors.ts'
import { removeTree } from '../../base/files.ts'
import { fingerprintSchema } from '../../workspace/fingerprint.ts'
import { preparedSchema } from '../checkout-runner.ts'
import type { CommitOutcome } from '../command-at-commit.ts'
import { testReportSchema } from '../test-reports/report.ts'
import { readResult, type JobResult } from './script.ts'

const recordSchema = z.object({
  /** The same for every submission of one command. */
  key: z.string(),
  actor: z.string(),
  step: z.string(),
  worktree: z.string(),
  timeoutMs: z.number(),
  sandbox: z.union([z.boolean(), z.literal('always')]),
  isTimed: z.boolean().optional(),
  /** Values to hide in its live output. */
  secrets: z.array(z.string()),
  /** The node that it was told to run on. */
  site: z.string().optional(),
  since: z.number(),
  prepared: preparedSchema,
})
export type JobRecord = z.infer<typeof recordSchema>

const outcomeSchema = z.object({
  failure: messageSchema.nullable(),
  neverStarted: z.boolean(),
  wasDenied: z.boolean(),
  stdout: z.string(),
  stderr: z.string(),
  ms: z.number(),
  suspendedMs: z.number(),
  inputs: fingerprintSchema.nullable(),
  changedInputs: z.array(z.string()),
  tests: testReportSchema.nullable(),
  resultText: z.string().optional(),
  site: z.string().optional(),
})

export class JobFolder {
  readonly path: string
  readonly record: JobRecord

  private constructor(path: string, record: JobRecord) {
    this.path = path
    this.record = record
  }

  /** It is on the disk before sbatch is called, so no job exists that a later host could not find. */
  static async create(
    jobs: string,
    record: JobRecord,
    scriptIn: (folder: string) => string,
  ): Promise<JobFolder> {
    const job = new JobFolder(join(jobs, `${basename(jobs)}-${randomBytes(4).toString('hex')}`), record)
    await mkdir(job.path, { recursive: true, mode: 0o700 })
    await writeFile(join(job.path, 'run.sh'), scriptIn(job.path))
    await job.#write('job.json', record)
    return job
  }

  static allIn(jobs: string): JobFolder[] {
    const paths = (existsSync(jobs) ? readdirSync(jobs) : []).map((name) => join(jobs, name))
    return paths
      .filter((path) => existsSync(join(path, 'job.json')))
      .map(
        (path) =>
          new JobFolder(path, recordSchema.parse(JSON.parse(readFileSync(join(path, 'job.json'), 'utf8')))),
      )
  }

  /** Slurm knows the job by this, which needs no id to be saved. */
  get name(): string {
    return `troupe-${basename(this.path)}`
  }

  get isOpen(): boolean {
    return existsSync(join(this.path, 'job.json')) && !existsSync(join(this.path, 'outcome.json'))
  }

  /** True if the job had not started. It then never will. */
  async claim(): Promise<boolean> {
    try {
      await mkdir(join(this.path, 'claim'))
      return true
    } catch (error) {
      if (hasCode(error, 'EEXIST', 'ENOENT')) return false
      throw error
    }
  }

  /** Undefined until the result and every file that it names have shown in full. */
  async result(): Promise<JobResult | undefined> {
    const { worktree, prepared } = this.record
    const result = readResult(await this.tail('result', 1000))
    if (result === undefined) return undefined
    const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0
    const { stdout, stderr, resultFile } = result.sizes
    const isWhole =
      sizeOf(join(this.path, 'stdout')) >= stdout &&
      sizeOf(join(this.path, 'stderr')) >= stderr &&
      (prepared.resultFile === undefined || sizeOf(join(worktree, prepared.resultFile)) >= resultFile)
    return isWhole ? result : undefined
  }

  /** Empty if there is no such file. */
  async tail(name: 'stdout' | 'stderr' | 'result' | 'slurm.log', bytes: number): Promise<string> {
    if (!existsSync(join(this.path, name))) return ''
    const file = await open(join(this.path, name))
    try {
      const { size } = await file.stat()
      const { buffer, bytesRead } = await file.read({
        buffer: Buffer.alloc(Math.min(size, bytes)),
        position: Math.max(0, size - bytes),
      })
      return buffer.toString('utf8', 0, bytesRead)
    } finally {
      await file.close()
    }
  }

  outcome(): CommitOutcome | undefined {
    const path = join(this.path, 'outcome.json')
    return existsSync(path) ? outcomeSchema.parse(JSON.parse(readFileSync(path, 'utf8'))) : undefined
  }

  saveOutcome(outcome: CommitOutcome): Promise<void> {
    return this.#write('outcome.json', z.encode(outcomeSchema, outcome))
  }

  remove(): Promise<void> {
    return removeTree(this.path)
  }

  async #write(name: string, value: unknown): Promise<void> {
    await writeFile(join(this.path, `${name}.new`), JSON.stringify(value), { flush: true })
    await rename(join(this.path, `${name}.new`), join(this.path, name))
  }
}
