import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { projectRoot } from '../../../scripts/harness/dsh.ts'
import { registrationSchema } from '../../../src/actors/config/evaluator.ts'
import { reader } from '../../support/metrics.ts'

const textOf = (...path: string[]) => readFileSync(join(projectRoot, ...path), 'utf8')
const recorded = (name: string) => textOf('test/actors/metrics/recorded', name)
const recipes = [...textOf('docs/reference/metrics.md').matchAll(/```yaml\r?\n(.*?)```/gs)].map(([, yaml]) =>
  registrationSchema.parse(parse(yaml!)[0]),
)

test("each of the manual's recipes reads its tool's output", () => {
  const readings = recipes.map((recipe) => {
    const { id, metricFile } = recipe
    const { metric, unit, problem } = metricFile
      ? reader(recipe)('', { resultText: recorded(metricFile) })
      : reader(recipe)(recorded(`${id}.txt`))
    return [id, problem ?? metric, unit]
  })
  expect(readings).toEqual([
    ['hyperfine', 0.051369475000000005, undefined],
    ['pytest-benchmark', 1.3299999977789412e-5, undefined],
    ['go', 8.914, 'ns/op'],
    ['criterion', 53.878, 'µs'],
    ['vitest', 0.0003209999999853608, undefined],
    ['training', 1.9312, undefined],
  ])
})

test("hyperfine's own summary is read by its label", () => {
  expect(reader({ metricName: 'Time (mean ± σ)' })(recorded('hyperfine.txt'))).toMatchObject({
    metric: 51.4,
    unit: 'ms',
  })
})
