import { expect, test } from 'vitest'
import { matching } from '../../../src/actors/workspace/paths.ts'

test.each([
  ['app/(auth)/**', 'app/(auth)/page.tsx', true],
  ['app/[...slug]/*.tsx', 'app/[...slug]/page.tsx', true],
  ['app/(auth)/**', 'app/other/page.tsx', false],
  ['src/[ab].js', 'src/a.js', true],
  ['src/@(a|b).js', 'src/b.js', true],
])('whether %s matches %s is %s', (glob, path, isMatch) => {
  expect(matching([glob])(path)).toBe(isMatch)
})
