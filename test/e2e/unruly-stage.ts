// A web dsh whose agents misbehave, and what must hold whatever they do.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { misbehaviours } from '../../scripts/harness/misbehaviours.ts'
import { git, writeFiles } from '../../scripts/harness/repository.ts'
import type { Unruly } from '../../scripts/harness/unruly.ts'
import { scratchFolder, until } from '../support/scratch.ts'
import { stage, type StageOptions } from './stage.ts'

const usualSeed = '102'
export const seed = process.env.UNRULY_SEED || usualSeed
/** Another seed may leave out a role or a kind of misbehaviour, or stop every agent before its work is done. */
export const isUsualSeed = seed === usualSeed

export const missedKinds = ({ spoiled }: Unruly) =>
  Object.keys(misbehaviours).filter((kind) => !spoiled.some((one) => one.kind === kind))

export async function unrulyStage(options: StageOptions) {
  const s = await stage({ ...options, profiles: ['web'] })
  const retryPolicy = { mode: 'normal', backoff: { initialDelayMs: 1, maxDelayMs: 10 } }
  writeFileSync(join(s.home, 'settings.yaml'), JSON.stringify({ 'llm-deepseek': { retryPolicy } }))
  writeFiles(s.root, { 'draft.txt': "The user's own work.\n" })
  const web = await s.web()

  return {
    ...s,
    web,

    /** Everything in the user's checkout that a run must leave alone. */
    checkout: () => ({
      head: s.git('rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD'),
      index: s.git('ls-files', '--stage'),
      files: readdirSync(s.root, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => join(parentPath, name))
        .filter((path) => !path.startsWith(join(s.root, '.git')))
        .map((path) => [path, readFileSync(path, 'utf8')]),
    }),

    /** A copy of a commit's files, made without Troupe. */
    filesAt(commit: string) {
      const folder = scratchFolder()
      git(folder, 'clone', '--quiet', '--shared', '--no-checkout', s.root, '.')
      git(folder, 'checkout', '--quiet', commit)
      return folder
    },

    /** As a person would, it tells an agent that stops too early to go on. */
    async converse(task: string, isDone: () => boolean) {
      const sessionId = await web.session()
      for (let turns = 0; !isDone(); turns += 1) {
        expect(turns, 'The agent never gets to the end.').toBeLessThan(50)
        const before = s.model.requests.length
        const content = [{ type: 'text', text: turns === 0 ? task : 'Go on.' }]
        await web.rpc('session.prompt', { sessionId, mode: 'queue', content })
        await until(() => s.model.requests.length > before)
        await until(async () => {
          const { items } = await web.rpc('session.list', {})
          return items.some((item: any) => item.sessionId === sessionId && !item.running)
        })
      }
    },

    expectNoWorktree() {
      expect(s.worktrees()).toEqual([])
      expect(s.git('worktree', 'list').split('\n')).toHaveLength(1)
    },

    /** Ends dsh, and returns the lines of its stderr. */
    async stop() {
      web.host.kill('SIGTERM')
      return (await web.host).stderr.split('\n').filter(Boolean)
    },
  }
}
