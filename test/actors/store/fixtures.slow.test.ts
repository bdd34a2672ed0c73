// Data that each release stored, with its work killed in each state. `pnpm fixtures` adds a release's.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { entriesOf, leftoversIn } from '../../../bench/campaign/project.ts'
import { dataIn, repositoryIn } from '../../../bench/campaign/scenario.ts'
import { scenarios } from '../../../bench/campaign/scenarios.ts'
import { readFixtures, unpack } from '../../../scripts/fixtures/archive.ts'
import { runLifecycleStates } from '../../../src/machines/lifecycle/states.ts'
import { scratchFolder } from '../../support/scratch.ts'

const folder = join(import.meta.dirname, '..', '..', 'fixtures')

describe.each(readdirSync(folder).filter((name) => name.endsWith('.json.br')))('the data in %s', (file) => {
  const fixtures = readFixtures(join(folder, file))

  test('has a run in every state of the lifecycle', () => {
    const states = ['recovering', 'running', ...Object.keys(runLifecycleStates)]
    expect(fixtures.map(({ name }) => name)).toEqual(
      expect.arrayContaining(states.map((state) => `research, ${state}`)),
    )
  })

  test.for(fixtures.map((fixture) => [fixture.name, fixture] as const))(
    'opens and finishes: %s',
    async ([name, { scenario, files, outcome }]) => {
      const scratch = scratchFolder()
      unpack(files, scratch)
      const life = scenarios[scenario].open(scratch)
      onTestFinished(() => life.close())
      await life.work()
      // 0.1.0 called a cancelled research run improved, though its best was never verified.
      const ending =
        file.startsWith('0.1.0.') && /cancelling|after a cancel/.test(name)
          ? outcome.ending.replace(' improved ', ' unverified ')
          : outcome.ending
      expect(life.outcome()).toEqual({ ...outcome, ending })
      expect(life.faults).toEqual([])
      expect(entriesOf(join(dataIn(scratch), 'worktrees'))).toEqual([])
      expect(leftoversIn(repositoryIn(scratch))).toEqual([])
    },
  )
})
