// The points at which work can be interrupted, found by wrapping Troupe's parts from outside.
import { ChildProcess } from 'node:child_process'
import { InFlight } from '../../src/actors/runtime/in-flight.ts'
import { Database } from '../../src/actors/store/database.ts'
import { Git } from '../../src/actors/workspace/git.ts'

type Method = (this: object, ...args: unknown[]) => unknown
type Listener = (label: string) => void

export const commandStarted = 'command started'
const gitThatOnlyReads = ['diff-tree', 'ls-files', 'rev-parse', '--version']

let listener: Listener | undefined

export function listenForPoints(next: Listener | undefined): void {
  listener = next
}

export function reachPoint(label: string): void {
  listener?.(label)
}

/** Once in a process. */
export function exposePoints(): void {
  exposeWrites()
  exposeEffects()
  exposeProcesses()
}

/** After each commit that changed a row, which is named by its first statement. */
function exposeWrites(): void {
  let depth = 0
  let first: string | undefined
  function afterCommit(write: () => unknown): unknown {
    depth += 1
    let result: unknown
    try {
      result = write()
    } finally {
      depth -= 1
    }
    if (depth > 0 || first === undefined) return result
    const label = `wrote ${first}`
    first = undefined
    reachPoint(label)
    return result
  }
  wrap(Database.prototype, 'transaction', afterCommit)
  wrap(Database.prototype, 'run', (original, sql: string) =>
    afterCommit(() => {
      const changes = original()
      if (changes !== 0) first ??= /(?:INTO|UPDATE|FROM) (\w+)/.exec(sql)?.[1]
      return changes
    }),
  )
}

function exposeEffects(): void {
  wrap(
    InFlight.prototype,
    'track',
    (original, actor: string, _signal: AbortSignal, work: Promise<unknown>) => {
      const after = (): void => reachPoint(`after an effect of ${actor}`)
      reachPoint(`before an effect of ${actor}`)
      work.then(after, after)
      return original()
    },
  )
}

function exposeProcesses(): void {
  wrap(
    ChildProcess.prototype,
    'spawn',
    function (this: ChildProcess, original, { args }: { args: string[] }) {
      const result = original()
      if (args.slice(1).some((arg) => arg.endsWith('.sh'))) {
        reachPoint(commandStarted)
        this.once('exit', () => reachPoint('command ended'))
      }
      return result
    },
  )
  wrap(Git.prototype, 'bytes', (original, [verb = '']: string[]) =>
    (original() as Promise<Buffer>).finally(
      () => gitThatOnlyReads.includes(verb) || reachPoint(`after git ${verb}`),
    ),
  )
}

function wrap<Self extends object, Args extends unknown[]>(
  prototype: Self,
  name: string,
  wrapper: (this: Self, original: () => unknown, ...args: Args) => unknown,
): void {
  const method = Reflect.get(prototype, name) as Method
  Reflect.set(prototype, name, function (this: Self, ...args: Args) {
    return wrapper.call(this, () => method.apply(this, args), ...args)
  })
}
