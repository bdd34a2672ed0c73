import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createMachine, type AnyStateMachine } from 'xstate'
import { getStateNodes } from 'xstate/graph'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import { chartsMarkdown } from '../../src/host/cli/machines-verb.ts'
import { mountChannel } from '../../src/host/compat/channel.ts'
import { diagramOf } from '../../src/host/render/charts/layout.ts'
import { arrowsOf, charts, definitionOf } from '../../src/host/render/charts/outline.ts'

const shapeOf = (chart: AnyStateMachine) => [
  getStateNodes(chart).map(({ id }) => id),
  arrowsOf(chart.root).map(({ from, to, label }) => [from.id, to.id, label.replace(/ \w+]/g, ']')]),
]

test.each([...charts])('the JSON of %s makes a machine with the same states and transitions', (_, chart) => {
  expect(shapeOf(createMachine(definitionOf(chart) as any))).toEqual(shapeOf(chart))
})

test.each([...charts])(
  'the diagram of %s has every state, and every arrow ends on its state',
  async (_, chart) => {
    const { states, arrows } = await diagramOf(chart)
    expect([states.length, arrows.length]).toEqual([getStateNodes(chart).length, arrowsOf(chart.root).length])
    const isOnBorder = ({ x, y }: { x: number; y: number }) =>
      states.some(
        (box) =>
          x > box.x - 1 &&
          x < box.x + box.width + 1 &&
          [box.y, box.y + box.height].some((edge) => Math.abs(y - edge) < 1),
      )
    expect(arrows.filter(({ points }) => !isOnBorder(points.at(-1)!))).toEqual([])
  },
)

// After changing a chart, `vitest run --update test/host/machines` writes the page again.
test("the manual's diagrams are those of the charts", async () => {
  const page = `# Charts\n\nThese are the output of \`troupe machines --mermaid\`. \`troupe machines <chart>\` gives one as JSON, which Stately's editor imports.\n\n${chartsMarkdown()}\n`
  await expect(page).toMatchFileSnapshot(join(projectRoot, 'docs/charts.md'))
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
