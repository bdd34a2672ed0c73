import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import { toyRegistration } from '../../scripts/harness/toy.ts'
import { replacedKeysWarning } from '../../src/actors/config/research.ts'
import { settingsSchema } from '../../src/actors/config/settings.ts'

const withEvaluator = (changes: object) => ({
  research: { evaluatorRegistrations: [{ ...toyRegistration, ...changes }] },
})

test.each([undefined, {}, { research: null }])(
  "with %o, the defaults and caps are dsh-autoresearch's",
  (config) => {
    const { research } = settingsSchema.parse(config)
    expect(research).toMatchObject({
      defaultMaxExperiments: 20,
      maxExperiments: 100,
      defaultTimeoutMs: 900_000,
      maxTimeoutMs: 3_600_000,
      maxActiveRunsPerRepository: 1,
      branchPrefix: 'autoresearch/',
      evaluatorRegistrations: [],
    })
    expect(replacedKeysWarning(research)).toBeUndefined()
  },
)

test('a block with every key of dsh-autoresearch loads', () => {
  const numbers = `maxTokens defaultMaxExperiments maxExperiments defaultTimeoutMs maxTimeoutMs terminationGraceMs
    maxActiveRunsPerRepository gitTimeoutMs maxStdoutBytes maxStderrBytes gitMaxStdoutBytes gitMaxStderrBytes
    maxHandoffChars maxResultChars artifactRetentionDays tsvRetentionDays`
  const all = (keys: string, value: unknown) =>
    Object.fromEntries(keys.split(/\s+/).map((key) => [key, value]))
  const { research } = settingsSchema.parse({
    research: {
      ...all(numbers, 30),
      ...all('provider model branchPrefix gitExecutable stateRoot', 'x'),
      ...all('retainFailedArtifacts retainWorktrees exportTsv cleanupWorktreesOnSuccess', true),
      ...withEvaluator({
        cwd: '.',
        environment: { A: 'b' },
        dataset: { kind: 'external', digest: 'sha256:0', identity: 'x' },
      }).research,
    },
  })
  expect(replacedKeysWarning(research)).toMatch(/stateRoot \(data lives in.*gitMaxStderrBytes/)
})

test("a block with dsh-autoctx's defaults changes nothing but the mode", () => {
  const block = {
    jevModel: 'jev-1.13',
    jevEndpoint: 'https://opencode.ai/inference/v1/systemone',
    modelRoutes: {},
    allowPaidModels: false,
    reviewerModel: 'same',
    reviewBeforeFinish: true,
    reviewMaxRequests: 6,
    advisorModel: 'off',
    advisorMaxConsults: 1,
    advisorStallSteps: 6,
    adaptiveEffort: 'high',
    learning: 'frozen',
    contextSelection: 'jev',
    maxDecisions: 12,
    maxChildren: 2,
    maxConcurrent: 2,
    maxChildRequests: 16,
    maxChildTurnRequests: 8,
    pressureTokens: 64_000,
    ceilingRatio: 1.5,
    retainTokens: 8000,
    apiKey: '',
    recordFile: null,
  }
  expect(settingsSchema.parse({ turn: { ...block, mode: 'auto' } }).turn).toEqual({
    ...settingsSchema.parse({}).turn,
    mode: 'auto',
  })
})

test('a lowered cap lowers the default with it', () => {
  expect(settingsSchema.parse({ research: { maxExperiments: 5 } }).research.defaultMaxExperiments).toBe(5)
})

test.each([
  [{ evaluatorRegistrations: [] }, 'Put each key under one of: '],
  [{ turn: { jevEndpoint: 'opencode.ai' } }, 'Give the whole address'],
  [{ research: { maxExperimentz: 1 } }, 'maxExperimentz'],
  [{ research: { defaultMaxExperiments: 200 } }, 'above maxExperiments (100)'],
  [{ research: { provider: 'other' } }, 'Set it too'],
  [{ research: { evaluatorRegistrations: [toyRegistration, toyRegistration] } }, 'Rename one'],
  [withEvaluator({ evaluatorFiles: ['../judge.mjs'] }), 'outside the repository'],
  [withEvaluator({ cwd: '/tmp' }), 'outside the repository'],
  [{ workspace: { setup: 'npm ci && npm run build' } }, 'Put it in a script'],
])('refuses %j', (config, message) => {
  expect(
    settingsSchema
      .safeParse(config)
      .error?.issues.map((issue) => issue.message)
      .join(),
  ).toContain(message)
})

test('the manual names every key that has a default', () => {
  const manual = readFileSync(join(projectRoot, 'docs/reference/configuration.md'), 'utf8')
  const keys = Object.values(settingsSchema.parse({})).flatMap((section) => Object.keys(section))
  expect(keys.length).toBeGreaterThan(20)
  expect(keys.filter((key) => !manual.includes(`\`${key}\``))).toEqual([])
})
