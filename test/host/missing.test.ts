import { expect, test } from 'vitest'
import { lackOf, needs, type FeatureName } from '../../src/host/compat/services.ts'
import * as plugin from '../../src/host/plugin.ts'
import { dshAgents } from '../../src/host/ports/agents.ts'
import { callerOf } from '../../src/host/ports/caller.ts'
import { dshModels } from '../../src/host/ports/models.ts'
import { dshSandbox } from '../../src/host/ports/sandbox.ts'
import { dshSecrets } from '../../src/host/ports/secrets.ts'
import { fakeAgent, fakeHost } from './fake-host.ts'

const route = { provider: 'p', model: 'm' }

/** Uses the host through every port, and through a root's step. A refusal is given as its message. */
async function useEverything({ ctx, cwd, names }: Awaited<ReturnType<typeof fakeHost>>) {
  const agent = fakeAgent(cwd)
  const { signal } = new AbortController()
  const task: any = {
    sessionId: 's',
    cwd,
    route,
    rights: { sandboxMode: 'read-only' },
    prompt: '',
    env: {},
    signal,
  }
  const entered = { kind: 'enter', messages: [], startsRequestSeries: true }
  const models = dshModels(ctx, () => undefined)
  const uses = {
    tools: () => names().filter((name) => name !== 'troupe'),
    command: () => names().includes('troupe'),
    step: () =>
      (ctx as any).waterfall('agent/pre-step', { agent, messages: [], signal }, async () => entered),
    mode: () => callerOf(ctx, agent).rights.sandboxMode,
    preset: () => callerOf(ctx, agent).rights.preset,
    confine: async () => (await dshSandbox(ctx).confine(['ls'], 'read-only', cwd)).argv,
    create: async () => (await dshAgents(ctx).run(task)).end,
    resume: async () => (await dshAgents(ctx).run({ ...task, resume: true })).end,
    providers: () => models.providers(),
    efforts: () => models.efforts(route),
    advice: () => models.complete(route, '', signal),
    secret: () => dshSecrets(ctx)('PATH'),
  }
  const results: Record<string, unknown> = {}
  for (const [name, use] of Object.entries(uses))
    results[name] = await Promise.resolve()
      .then<unknown>(use)
      .catch((error: Error) => error.message)
  return results
}

const whole = {
  tools: ['autoresearch', 'arena', 'compare', 'draft_evaluator', 'troupe_runs', 'recall'],
  command: true,
  step: { kind: 'enter', messages: [], startsRequestSeries: true },
  mode: 'workspace-write',
  preset: 'standard',
  confine: ['confine', 'ls'],
  create: 'hostStopping',
  resume: 'hostStopping',
  providers: ['p'],
  efforts: ['low'],
  advice: { text: 'Advice.' },
  secret: process.env.PATH,
}

const refused = expect.stringMatching(/^This dsh has no .*\n.+/)
const losses: Partial<Record<FeatureName, object>> = {
  'slash command': { command: false },
  'confined commands': { confine: refused },
  'session rights': { mode: 'read-only' },
  'child agents': { create: refused },
  'resumed agents': { resume: 'sessionLost' },
  'tool limits': { create: refused, resume: refused },
  'thinking effort': { efforts: [] },
  'provider list': { providers: [] },
  advisor: { advice: { text: '', error: refused } },
  presets: { preset: undefined },
}

const lacks = (Object.keys(needs) as FeatureName[]).flatMap((name) => {
  const { service, methods } = needs[name]
  const whole = plugin.inject.includes(service) ? [] : [service]
  return [...whole, ...methods.map((method) => `${service}.${method}`)].map((lack) => [lack, name] as const)
})

test('with everything there, every feature is on and nothing is said', async () => {
  const host = await fakeHost()
  expect(await useEverything(host)).toEqual(whole)
  expect(host.record.features.filter(({ isOn }) => !isOn)).toEqual([])
  expect(host.warnings()).toEqual([])
})

test.each(lacks)('without %s, only "%s" is off', async (lack, name) => {
  const [service = '', method] = lack.split('.')
  const host = await fakeHost((services) =>
    method ? delete services[service][method] : delete services[service],
  )

  expect(lackOf(host.ctx, name)).toBe(lack)
  expect(await useEverything(host)).toEqual({
    ...whole,
    ...losses[name],
    ...(lack === 'sandboxPolicy' && { mode: 'danger-full-access' }),
  })
  expect(host.record.features.filter(({ isOn }) => !isOn)).toMatchObject([{ name }])
  const isUsual = method === undefined && 'onlyIn' in needs[name]
  expect(host.warnings()).toEqual(isUsual ? [] : [expect.stringContaining(`has no ${lack}. Without it, `)])
})
