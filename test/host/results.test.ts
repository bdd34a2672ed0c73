import { expect, test } from 'vitest'
import { markdownReport } from '../../src/host/render/report.ts'
import type { HandlerContext } from '../../src/host/web/handler.ts'
import { runHandlers } from '../../src/host/web/runs.ts'
import { rig, setValue } from '../support/rig.ts'

test('the Markdown report says when the branch lacks what was kept', async () => {
  const r = rig({ registration: { repeats: 1 }, moves: [setValue(9), setValue(8)] })
  const { id } = await r.run({ max_experiments: 1 })
  r.git('checkout', '--quiet', 'autoresearch/toy-1')
  await r.troupe.steering.extend(id, { attempts: 1 }, 'person')
  expect(await markdownReport(await r.resume(id))).toContain('The branch lacks the latest changes')
})

test("the page's list gives the fresh comparison's value, and none if that showed no gain", async () => {
  const r = rig({ registration: { repeats: 2, maxConfirmRuns: 12 }, moves: [setValue(5)] })
  const { troupe } = r
  const { id, bestCommit, kept } = await r.run()
  const outcomeWith = async (low: number) => {
    const estimate = { baseline: 7, best: 6.5, gain: 0.5, low, high: 1 - low }
    troupe.store.researchRuns.setComparison(id, { bestCommit: bestCommit!, pairs: 3, estimate })
    return (await runHandlers.line.answer({ id }, { troupe } as HandlerContext)).outcome
  }
  expect(kept).toEqual([1])
  expect([await outcomeWith(0.1), await outcomeWith(-0.1)]).toEqual([6.5, null])
})

test('the page says that a run was pruned, as `diff` does', async () => {
  const r = rig({ registration: { repeats: 1 } })
  const { troupe } = r
  const { id } = await r.run()
  troupe.store.runs.setPruned(id, 'wholly')
  await expect(runHandlers.files.answer({ id }, { troupe } as HandlerContext)).rejects.toThrow('pruned')
})
