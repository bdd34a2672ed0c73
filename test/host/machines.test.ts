import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createMachine, type AnyStateMachine } from 'xstate'
import { getStateNodes } from 'xstate/graph'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import { chartsMarkdown } from '../../src/host/cli/machines-verb.ts'
import { mountChannel } from '../../src/host/compat/channel.ts'
import { diagramOf } from '../../src/host/render/charts/layout.ts'
import { arrowsOf, definitionOf, loadCharts } from '../../src/host/render/charts/outline.ts'

const charts = await loadCharts()

const shapeOf = (chart: AnyStateMachine) => [
  getStateNodes(chart).map(({ id }) => id),
  arrowsOf(chart.root).map(({ from, to, label }) => [from.id, to.id, label]),
]

test.each([...charts])('the JSON of %s makes a machine with the same states and transitions', (_, chart) => {
  expect(shapeOf(createMachine(definitionOf(chart) as any))).toEqual(shapeOf(chart))
})

test.each([...charts])(
  'the diagram of %s has every state, and every arrow ends on its state',
  async (_, chart) => {
    const { states, arrows } = await diagramOf(chart)
    expect([states.length, arrows.length]).toEqual([getStateNodes(chart).length, arrowsOf(chart.root).length])
    const isWithin = ({ x, y }: { x: number; y: number }, box: (typeof states)[number], margin: number) =>
      x > box.x - margin &&
      x < box.x + box.width + margin &&
      y > box.y - margin &&
      y < box.y + box.height + margin
    const isOnBorder = (point: { x: number; y: number }) =>
      states.some((box) => isWithin(point, box, 1) && !isWithin(point, box, -1))
    expect(arrows.filter(({ points }) => !isOnBorder(points.at(-1)!))).toEqual([])
  },
)

test.each([...charts])('no two arrows from one state of %s read the same', (_, chart) => {
  const triggers = arrowsOf(chart.root).flatMap(({ from, label }) =>
    label.split(', ').map((trigger) => `${from.id} ${trigger}`),
  )
  expect(triggers).toEqual([...new Set(triggers)])
})

test("an arrow names its guard, and the export keeps a guard's argument", () => {
  const fromGating = arrowsOf(charts.get('attempt')!.root).filter(({ from }) => from.key === 'gating')
  expect(fromGating.map(({ to, label }) => [to.key, label])).toEqual([
    ['screening', 'done [passed]'],
    ['deciding', 'done [else]'],
  ])
  expect(JSON.stringify(definitionOf(charts.get('turn')!))).toContain('"guard":"pressureIs critical"')
})

// After changing a chart, `vitest run --update test/host/machines` writes the page again.
test("the manual's diagrams are those of the charts", async () => {
  const page = `# Charts\n\nThese are the output of \`troupe machines --mermaid\`. \`troupe machines <chart>\` gives one as JSON, which Stately's editor imports.\n\n${chartsMarkdown(charts)}\n`
  await expect(page).toMatchFileSnapshot(join(projectRoot, 'docs/internals/charts.md'))
})

test('a newer host serves the page through its fetch routes', async () => {
  let route: any
  const connection = { fetch: { register: (given: object) => ((route = given), () => {}) } }
  const scope = { get: () => connection, effect: (work: () => void) => work() }
  mountChannel(
    { inject: (_: string[], use: (given: object) => void) => use(scope) } as any,
    async (payload) => ({ echo: payload }),
  )
  const response = await route.fetch(
    new Request(`http://127.0.0.1${route.path}`, { method: 'POST', body: '{"payload":7}' }),
  )
  expect([route.path, await response.json()]).toEqual([
    '/api/troupe/call',
    { result: { ok: true, value: { echo: 7 } } },
  ])
})
