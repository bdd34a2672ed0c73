import { expect, test } from 'vitest'
import { commitFiles, writeFiles } from '../../scripts/harness/repository.ts'
import { call } from '../../scripts/harness/scripted-model.ts'
import { candidate } from '../../scripts/harness/toy.ts'
import { browse } from './browser.ts'
import { runIdIn, stage } from './stage.ts'

test('a comparison starts from /troupe, from the tool and from the page, and research from /troupe', async () => {
  const s = await stage({ profiles: ['web'] })
  commitFiles(s.root, { 'candidate.json': candidate(20) })
  writeFiles(s.root, { 'candidate.json': candidate(12) })
  const web = await s.web()

  expect(await web.command('/troupe compare toy-distance mian')).toMatchObject({
    kind: 'error',
    text: expect.stringContaining('"mian" names no commit'),
  })
  const { text } = await web.command('/troupe compare toy-distance HEAD')
  expect(await s.reaches(runIdIn(text), 'completed')).toMatchObject({ kind: 'compare', verdict: 'improved' })

  const [result] = await web.ask([
    call('compare', { evaluator_id: 'toy-distance', base: 'HEAD~1', candidate: 'HEAD', mode: 'foreground' }),
  ])
  expect(result).toMatch(/distance: base 7, candidate 17 [^]*Verdict: worse\./)
  expect(s.childRequests()).toEqual([])

  await web.rpc('workspace.create', { path: s.root })
  const { troupe, open, button, sees, expectReadable } = await browse(web.url, { locale: 'zh-CN' })
  await open()
  await sees('变差')
  await button('新建对比').click()
  await troupe.getByLabel('基线').fill('main')
  await button('开始').click()
  await sees('有提升')
  await sees('8 至 8')
  await sees('用 toy-distance 对比 工作区 与 main。')
  await sees('候选优于基线。')
  await troupe.getByText('结论的依据').click()
  await expectReadable()
  await button('改动').click()
  await sees('{ "value": 12 }')

  const started = await web.command(
    '/troupe research Get near 3 --evaluator toy-distance --edit candidate.json --attempts 1',
  )
  expect(await s.reaches(runIdIn(started.text), 'completed')).toMatchObject({
    objective: 'Get near 3',
    baseline: 9,
    best: 2,
  })
})
