import { spawn } from 'node:child_process'
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { writeFiles, type Files } from '../../scripts/harness/repository.ts'
import type { AgentTask, AgentTurn } from '../../src/actors/base/ports.ts'
import { provider } from './mishaps.ts'
import { reachPoint } from './points.ts'

const stopped: AgentTurn = { end: 'stopped', message: '' }

/** Edits in two steps, and leaves a process behind. `sessions` stands for the folder of dsh's session logs. */
export async function editAsAgent(
  task: AgentTask,
  sessions: string,
  { onBegin, edit }: { onBegin: () => void; edit: () => Promise<Files> },
): Promise<AgentTurn> {
  const { sessionId, cwd, signal } = task
  const log = join(sessions, sessionId)
  if (task.resume && !existsSync(log)) return { end: 'sessionLost', message: '' }
  onBegin()
  writeFileSync(log, '')
  if (!task.mayRequest()) return stopped
  task.onUsage({ inputTokens: 70, cachedTokens: 20, outputTokens: 10 })

  // Only this session would clear it away, so it shows if a half-made edit passes as another's.
  const draft = join(cwd, `draft-${sessionId}`)
  writeFileSync(draft, '')
  const env = { PATH: process.env.PATH, DSH_SESSION_ID: sessionId }
  spawn('sleep', ['300'], { cwd, env, detached: true, stdio: 'ignore' }).unref()
  reachPoint('amid an edit')
  const [files] = await Promise.all([edit(), nextTurn()])
  if (provider.isDown) {
    provider.isDown = false
    const failure = { code: 'SERVER', status: 500, message: 'The provider is down.' }
    if (!(await task.mayRetry?.(failure))) return { end: 'providerFailed', message: '', failure }
  }
  if (signal.aborted) return stopped
  rmSync(draft)
  writeFiles(cwd, files)
  return { end: 'finished', message: `Changed ${Object.keys(files).join(', ')}` }
}
