import { expect, test } from 'vitest'
import { boundsFrom } from '../../src/actors/work/measuring/limited-values.ts'

test.each([
  [{ metric: 200 }, 196],
  [{ metric: -100 }, -102],
  [{ metric: 95, unit: '%' }, 98],
])('at least 98 percent of %o is %d', (base, value) => {
  expect(boundsFrom({ limits: { x: { min: '98%' } } }, { x: base })).toEqual([
    { name: 'x', side: 'min', value },
  ])
})
