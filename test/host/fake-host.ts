// The plugin on real Cordis, over services that have only what Troupe calls.
import { Context } from '@deepseek-ai/cordis'
import { onTestFinished, vi } from 'vitest'
import { readHostRecords } from '../../src/actors/runs/doctor/host-record.ts'
import * as plugin from '../../src/host/plugin.ts'
import { scratchFolder, until } from '../support/scratch.ts'

export function fakeAgent(cwd: string, changes: object = {}): any {
  return {
    id: 'session-1',
    status: 'running',
    options: { provider: 'p', model: 'm' },
    ctx: Object.assign(new Context(), { tools: { get: () => undefined, restrict() {} } }),
    session: {
      id: 'session-1',
      header: { version: 4, cwd },
      requestHeader: () => undefined,
      append() {},
    },
    followup() {},
    whenIdle: async () => {},
    ...changes,
  }
}

function services(cwd: string, registered: any[]): Record<string, any> {
  const summon = async () => ({ agent: fakeAgent(cwd), dispose() {} })
  return {
    agents: { create: summon, resume: summon },
    tools: { register: (tool: object) => registered.push(tool), restrict() {}, get() {} },
    llm: {
      listProviders: () => [{ id: 'p' }],
      resolveModelInfo: async () => ({ reasoning: { efforts: [{ id: 'low' }], defaultEffort: 'low' } }),
      stream: () => [{ type: 'text-delta', text: 'Advice.' }],
    },
    commands: { register: (command: object) => registered.push(command) },
    jobs: { start: () => 'job', attachController() {} },
    tokenMeter: { measure: () => ({ totalTokens: 7, nodes: [] }), estimateMessage: () => 1 },
    sandbox: { confine: (argv: string[]) => ({ argv: ['confine', ...argv] }) },
    sandboxPolicy: { resolve: () => ({ mode: 'workspace-write', workspaceRoot: cwd }) },
    approval: { request: async () => 'unavailable' },
    credentials: { resolve: async () => undefined },
    agentPresets: { mount() {}, composedPreset: () => 'standard' },
    messageFeedback: { list: async () => ({ ok: false }) },
    workingDirectory: { get: () => cwd },
  }
}

export async function fakeHost(change: (services: Record<string, any>) => void = () => {}) {
  const [home, cwd] = [scratchFolder(), scratchFolder()]
  vi.stubEnv('DSH_HOME', home)
  vi.stubEnv('JEV_API_KEY', '')
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const registered: any[] = []
  const offered = services(cwd, registered)
  change(offered)

  const ctx = new Context()
  for (const [name, service] of Object.entries(offered)) ctx.provide(name, service)
  const fiber = await ctx.plugin(plugin, plugin.Config.parse({}))
  onTestFinished(async () => {
    await fiber.dispose()
    stderr.mockRestore()
    vi.unstubAllEnvs()
  })
  const record = await until(() => readHostRecords(`${home}/troupe`)[0])
  return {
    ctx,
    cwd,
    record,
    names: () => registered.map(({ name }) => name),
    warnings: () => stderr.mock.calls.map(([text]) => String(text)),
  }
}
