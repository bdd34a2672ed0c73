// A dsh home with the plugin installed, a repository, and a scripted model.
import { randomUUID } from 'node:crypto'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, inject, onTestFinished, vi } from 'vitest'
import {
  configure,
  dsh,
  dshEnvironment,
  installedCli,
  webRpc,
  webUrlOf,
  type Profile,
} from '../../scripts/harness/dsh.ts'
import { createRepository, git, type Files } from '../../scripts/harness/repository.ts'
import {
  attemptOf,
  bash,
  call,
  say,
  startScriptedModel,
  tokensIn,
  type ModelRequest,
  type Reply,
  type Rule,
  type Script,
} from '../../scripts/harness/scripted-model.ts'
import { candidate, toyFiles, toyRegistration, toyRequest } from '../../scripts/harness/toy.ts'
import { scratchFolder, until } from '../support/scratch.ts'
import { storedStatus } from './stored-status.ts'
import { copyProfile, webArgs } from './template-home.ts'

const oneProvider = join(import.meta.dirname, 'one-provider.patch.yml')

export type Step = Reply | Script

export interface StageOptions {
  profiles?: Profile[]
  files?: Files
  registration?: object
  research?: object
  config?: object
  child?: Script
  /** Answers every request, and reports its real size. */
  script?: Script
}

/** A proposer that sets these values, one an attempt. */
export const proposes =
  (...values: number[]): Script =>
  (request) => {
    const value = values[attemptOf(request) - 1]!
    return request.step === 0
      ? bash(`printf '${candidate(value)}' > candidate.json`)
      : say(`Set the value to ${value}`)
  }

export const research = (args: object = {}) => call('autoresearch', { ...toyRequest, ...args })

/** The one folder outside its worktree that a confined command can write. */
export function sharedFolder() {
  const folder = mkdtempSync('/tmp/troupe-shared-')
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export async function stage(options: StageOptions = {}) {
  const { profiles = ['headless'] } = options
  const scratch = scratchFolder()
  const home = join(scratch, 'home')
  const root = createRepository(join(scratch, 'repo'), { ...toyFiles, ...options.files })

  async function reconfigure(changes: StageOptions = {}) {
    const { registration, research: settings, config } = { ...options, ...changes }
    // Most tests are not about measuring, which takes most of a run's time.
    const evaluatorRegistrations = [{ ...toyRegistration, repeats: 1, ...registration }]
    for (const profile of profiles)
      await configure(home, profile, { research: { evaluatorRegistrations, ...settings }, ...config })
  }
  for (const profile of profiles) copyProfile(inject('templateHome'), home, profile)
  await reconfigure()

  // A root agent makes the calls that its prompt stands for, and then answers with the last result.
  const plans = new Map<string, Step[]>()
  const answers = new Map<string, string[]>()
  function plan(steps: Step[]) {
    const prompt = `Task ${plans.size + 1}.`
    plans.set(prompt, steps)
    return prompt
  }
  function rootAgent(request: ModelRequest) {
    const step = plans.get(request.prompt)?.[request.step]
    if (step !== undefined) return typeof step === 'function' ? step(request) : step
    answers.set(request.prompt, request.toolResults)
    return say(request.toolResults.at(-1) ?? 'Nothing to do.')
  }
  const model = options.script
    ? await startScriptedModel(options.script, tokensIn)
    : await startScriptedModel((request) =>
        request.isChild ? (options.child ?? proposes(5))(request) : rootAgent(request),
      )
  // Troupe outlives many a failed request, so a test could pass on requests that the real API refuses.
  const expectedRefusals = new Set<Rule>()
  onTestFinished(() => {
    model.close()
    const refusals = model.refusals.map(({ request, message }) => `\n${request.sessionId}: ${message}`)
    expect(
      new Set(model.refusals.map(({ rule }) => rule)),
      `The rules by which the model refused requests.${refusals.join('')}\n`,
    ).toEqual(expectedRefusals)
  })

  function launch(args: string[], env?: Record<string, string>) {
    const host = dsh(['--patch', oneProvider, ...args], { home, cwd: root, model: model.url, env })
    onTestFinished(async () => {
      host.kill('SIGTERM')
      await host
    })
    return host
  }

  /** Each boot of dsh rewrites its profile's cordis.yml, so one of two that start together may find it empty. */
  async function bootWeb(port: number) {
    const boot = async () => {
      const host = launch(webArgs(port))
      return { host, url: await webUrlOf(host) }
    }
    return boot().catch((error: Error) => {
      if (!/cordis\.yml\nTypeError: config file must be a top-level array/.test(error.message)) throw error
      return boot()
    })
  }

  const cli = (...args: string[]) =>
    execa(process.execPath, [installedCli(home, profiles[0]!), ...args], {
      env: dshEnvironment({ home }),
      reject: false,
    })
  /** The CLI as a person has it: in the repository, and able to start a dsh that reaches the model. */
  function troupe(args: string[], env?: Record<string, string>) {
    const options = { cwd: root, env: dshEnvironment({ home, model: model.url, env }), reject: false }
    const typed = execa(process.execPath, [installedCli(home, profiles[0]!), ...args], options)
    onTestFinished(() => void typed.kill())
    return typed
  }
  const json = async (...args: string[]) => JSON.parse((await cli(...args, '--json')).stdout)
  const show = (id: string) => json('show', id)
  const runs = () => json('runs')

  async function reaches(id: string, status: string) {
    async function look() {
      const run = storedStatus(home, id) === status && (await show(id))
      return run.status === status && run
    }
    try {
      return await vi.waitUntil(look, { timeout: 40_000, interval: 50 })
    } catch (cause) {
      throw new Error(`The run is ${storedStatus(home, id)}:\n${(await cli('log', id)).stdout}`, { cause })
    }
  }

  return {
    scratch,
    home,
    root,
    model,
    /** The test then fails unless the model refuses a request by this rule. */
    expectRefusal: (rule: Rule) => void expectedRefusals.add(rule),
    reconfigure,
    launch,
    plan,
    cli,
    troupe,
    json,
    show,
    runs,
    latest: async () => show((await runs())[0].id),
    reaches,
    git: (...args: string[]) => git(root, ...args),
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    worktrees: () => readdirSync(join(home, 'troupe', 'worktrees')),
    childRequests: () => model.requests.filter(({ isChild }) => isChild),

    startHeadless: (steps: Step[], env?: Record<string, string>) =>
      launch(['--profile', 'headless', plan(steps)], env),
    async headless(steps: Step[], env?: Record<string, string>) {
      const prompt = plan(steps)
      const { exitCode, stdout, stderr } = await launch(['--profile', 'headless', prompt], env)
      return { exitCode, stdout, stderr, results: answers.get(prompt) ?? [] }
    },

    async web(port = 0) {
      const { host, url } = await bootWeb(port)
      const rpc = (method: string, payload: object): Promise<any> => webRpc(url, method, payload)
      async function session() {
        const sessionId = `session-${randomUUID()}`
        await rpc('session.create', { cwd: root, sessionId })
        return sessionId
      }
      async function prompt(steps: Step[]) {
        const [sessionId, text] = [await session(), plan(steps)]
        await rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
        return { sessionId, results: () => until(() => answers.get(text)) }
      }
      return {
        host,
        url,
        rpc,
        session,
        prompt,
        ask: async (steps: Step[]) => (await prompt(steps)).results(),
        command: async (line: string, sessionId?: string) =>
          (
            await rpc('commands/execute', {
              args: { agentId: sessionId ?? (await session()), line, images: [] },
            })
          ).result,
      }
    },
  }
}

export const runIdIn = (text: string | undefined) => /r-[0-9a-f]{8}/.exec(text ?? '')![0]

export const summary = (run: { attempts: { outcome: string; metric: number | null }[] }) =>
  run.attempts.map(({ outcome, metric }) => `${outcome} ${metric}`)
