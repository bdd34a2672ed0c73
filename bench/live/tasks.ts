import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { z } from 'zod'
import { commandLineSchema } from '../../src/actors/base/command-line.ts'
import { TroupeError } from '../../src/actors/base/errors.ts'
import { listSome } from '../../src/actors/base/text.ts'
import { readInput } from './files.ts'

/** It names folders. */
const idSchema = z.string().regex(/^\w[\w.-]*$/, 'Use letters, digits, ".", "_" and "-".')
const textSchema = z.string().min(1)

const instanceSchema = z.object({
  instance_id: idSchema,
  repo: z.string().regex(/^\w[\w.-]*\/[\w.-]+$/, 'Write it as owner/name.'),
  base_commit: z.string().regex(/^[0-9a-f]{40}$/, 'Give the whole commit id.'),
  problem_statement: textSchema,
})

const localSchema = z.strictObject({
  id: idSchema,
  repository: textSchema,
  commit: z.string().regex(/^\w/).default('HEAD'),
  prompt: textSchema,
  setup: commandLineSchema.optional(),
  editable: z.array(textSchema).min(1),
  test: commandLineSchema,
  hiddenTests: textSchema.optional(),
  mustPrint: z.array(textSchema).default([]),
})

export type Grading = Pick<z.infer<typeof localSchema>, 'editable' | 'test' | 'hiddenTests' | 'mustPrint'>

export interface Task {
  id: string
  /** A path or a URL that git can fetch from. */
  source: string
  commit: string
  prompt: string
  setup?: string[]
  /** Absent for SWE-bench, which has its own grader. */
  grading?: Grading
}

export interface TaskOptions {
  /** What an instance's `owner/name` is under. */
  repos: string
  only?: string[]
  setup?: string[]
}

export function readTasks(path: string, options: TaskOptions): Task[] {
  const tasks = recordsIn(path).map((record, index) => {
    const isInstance = typeof record === 'object' && record !== null && 'instance_id' in record
    const { data, error } = (isInstance ? instanceSchema : localSchema).safeParse(record)
    if (data === undefined)
      throw new TroupeError(
        `Task ${index + 1} of ${path} is wrong:\n${z.prettifyError(error)}`,
        'Correct it.',
      )
    return 'instance_id' in data ? fromInstance(data, options) : fromLocal(data, dirname(path), options)
  })
  const ids = tasks.map(({ id }) => id)
  const repeated = ids.filter((id, index) => ids.indexOf(id) !== index)
  if (repeated.length > 0)
    throw new TroupeError(`${path} repeats ${listSome(repeated)}.`, 'Give each task its own id.')
  const unknown = options.only?.filter((id) => !ids.includes(id)) ?? []
  if (unknown.length > 0 || ids.length === 0)
    throw new TroupeError(
      `${path} has no task ${listSome(unknown) || 'at all'}.`,
      'Check the file and --only.',
    )
  return tasks.filter(({ id }) => options.only?.includes(id) ?? true)
}

/** An array, one object, JSON lines, or a page of Hugging Face's rows API. */
function recordsIn(path: string): unknown[] {
  const page = z.object({
    rows: z.array(z.object({ row: z.unknown(), truncated_cells: z.array(z.string()).default([]) })),
  })
  return readInput(
    path,
    (text) => {
      const values = jsonValuesIn(text)
      return values.flatMap((value) => {
        const rows = page.safeParse(value).data?.rows
        if (rows?.some(({ truncated_cells: cut }) => cut.includes('problem_statement')))
          throw new Error('A problem statement in it was cut short by the download.')
        return rows?.map(({ row }) => row) ?? value
      })
    },
    'Give JSON or JSON lines. docs/internals/live-benchmark.md shows how to convert Parquet.',
  )
}

function jsonValuesIn(text: string): unknown[] {
  const lines = text.split('\n').filter((line) => line.trim() !== '')
  const isLines = lines.every((line) => /^\{.*\}\s*$/s.test(line))
  return (isLines ? lines : [text]).map((json): unknown => JSON.parse(json))
}

/** The gold patch, the tests and the hints are dropped here, so that nothing later can show them. */
function fromInstance(instance: z.infer<typeof instanceSchema>, { repos, setup }: TaskOptions): Task {
  const root = existsSync(repos) ? resolve(repos) : repos.replace(/\/$/, '')
  return {
    id: instance.instance_id,
    source: `${root}/${instance.repo}`,
    commit: instance.base_commit,
    prompt: `Resolve this issue in the repository that you are in, by changing its files.\n\n${instance.problem_statement}`,
    setup,
  }
}

function fromLocal(local: z.infer<typeof localSchema>, folder: string, options: TaskOptions): Task {
  const { id, repository, commit, prompt, setup = options.setup, hiddenTests, ...grading } = local
  return {
    id,
    source: resolve(folder, repository),
    commit,
    prompt: `Do this in the repository that you are in. Only changes to ${grading.editable.join(', ')} count.\n\n${prompt}`,
    setup,
    grading: { ...grading, hiddenTests: hiddenTests && resolve(folder, hiddenTests) },
  }
}
