// A root session whose executor follows a list of replies, in either profile.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Profile } from '../../scripts/harness/dsh.ts'
import type { Files } from '../../scripts/harness/repository.ts'
import { say, textOf, type ModelRequest, type Script } from '../../scripts/harness/scripted-model.ts'
import { until } from '../support/scratch.ts'
import { stage, type Step } from './stage.ts'

export type Role = 'executor' | 'reviewer' | 'advisor' | 'summarizer' | 'worker'
export type Cast = Partial<Record<Exclude<Role, 'executor'>, Script>>

export function roleOf({ sessionId, toolNames, body }: ModelRequest): Role {
  if (sessionId.startsWith('troupe-review-')) return 'reviewer'
  if (toolNames.length === 0) return 'advisor'
  if (textOf(body.messages.at(-1)!).includes('acting as a compaction engine')) return 'summarizer'
  return sessionId.startsWith('session-') ? 'executor' : 'worker'
}

const understudies: Required<Cast> = {
  reviewer: () => say('LGTM'),
  advisor: () => say('Try harder.'),
  summarizer: () => say('A summary of the work so far.'),
  worker: () => say('Nothing found.'),
}

export async function turnStage(
  profile: Profile,
  options: Cast & { turn?: object; files?: Files; effort?: string },
) {
  const steps: Step[] = []
  const script: Script = (request) => {
    const role = roleOf(request)
    if (role !== 'executor') return (options[role] ?? understudies[role])(request)
    const step = steps.shift() ?? say('Done.')
    return typeof step === 'function' ? step(request) : step
  }
  const s = await stage({ profiles: [profile], files: options.files, config: { turn: options.turn }, script })
  if (options.effort) {
    const model = {
      provider: 'deepseek-official',
      model: 'deepseek-v4-flash',
      reasoningEffort: options.effort,
    }
    writeFileSync(join(s.home, 'settings.yaml'), JSON.stringify({ 'agent-default-model': model }))
  }

  let web: Awaited<ReturnType<typeof s.web>> | undefined
  let sessionId: string | undefined
  const status = () => s.json('status')
  const requestsOf = (role: Role) => s.model.requests.filter((request) => roleOf(request) === role)

  async function begin(text: string, replies: Step[], attached: object[] = []) {
    steps.splice(0, Infinity, ...replies)
    web ??= await s.web()
    sessionId ??= await web.session()
    const before = requestsOf('executor').length
    await web.rpc('session.prompt', {
      sessionId,
      mode: 'queue',
      content: [{ type: 'text', text }, ...attached],
    })
    await until(() => requestsOf('executor').length > before)
  }

  const idle = () =>
    until(async () => {
      const { items } = await web!.rpc('session.list', {})
      return items.some((item: any) => item.sessionId === sessionId && !item.running)
    })

  return {
    ...s,
    status,
    /** For a message that is typed in the page. */
    script: (replies: Step[]) => steps.splice(0, Infinity, ...replies),
    requestsOf,
    begin,
    idle,
    web: () => web!,
    startWeb: async (port: number) => void (web = await s.web(port)),
    sessionId: () => sessionId!,
    /** One whole turn. In the web profile, each goes on in the same session. Returns what headless printed. */
    async run(text: string, replies: Step[], flags: string[] = []) {
      if (profile === 'web')
        return begin(text, replies)
          .then(idle)
          .then(() => '')
      steps.splice(0, Infinity, ...replies)
      const { exitCode, all } = await s.launch(['--profile', 'headless', ...flags, text])
      if (exitCode !== 0) throw new Error(`dsh exited with ${exitCode}:\n${all}`)
      return all
    },
    async stop(signal: NodeJS.Signals) {
      web!.host.kill(signal)
      await web!.host
      web = undefined
    },
  }
}
