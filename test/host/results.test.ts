import { expect, test } from 'vitest'
import { markdownReport } from '../../src/host/render/markdown-report.ts'
import type { HandlerContext } from '../../src/host/web/handler.ts'
import { runHandlers } from '../../src/host/web/runs.ts'
import { researchVerdictSchema } from '../../src/machines/research/verdict.ts'
import { rig, setValue } from '../support/rig.ts'

test('the Markdown report says when the branch lacks what was kept', async () => {
  const r = rig({ registration: { repeats: 1 }, moves: [setValue(9), setValue(8)] })
  const { id } = await r.run({ max_experiments: 1 })
  r.git('checkout', '--quiet', 'autoresearch/toy-1')
  await r.troupe.steering.extend(id, { attempts: 1 }, 'person')
  expect(await markdownReport(await r.resume(id))).toContain('The branch lacks the latest changes')
})

test("the page's list gives the final verification's value, and none if that showed no gain", async () => {
  const r = rig({ registration: { repeats: 2, maxConfirmRuns: 12 }, moves: [setValue(5)] })
  const { troupe } = r
  const { id, bestCommit, kept, verification } = await r.run()
  const outcomeWith = async (verdict: string) => {
    const estimate = { base: 7, result: 6.5, gain: 0.5, low: 0.1, high: 0.9 }
    const stored = {
      verdict,
      bestCommit,
      verification: { ...verification, estimate },
      failedAttempts: [],
      holdoutPick: null,
    }
    troupe.store.verdicts.save<any>(id, researchVerdictSchema, stored)
    return (await runHandlers.line.answer({ id }, { troupe } as HandlerContext)).outcome
  }
  expect(kept).toEqual([1])
  expect([await outcomeWith('improved'), await outcomeWith('noGainShown')]).toEqual([6.5, null])
})

test('the page says that a run was pruned, as `diff` does', async () => {
  const r = rig({ registration: { repeats: 1 } })
  const { troupe } = r
  const { id } = await r.run()
  troupe.store.runs.setPruned(id, 'wholly')
  await expect(runHandlers.files.answer({ id }, { troupe } as HandlerContext)).rejects.toThrow('pruned')
})
