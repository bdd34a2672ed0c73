import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'
import { installChromium } from '../../scripts/harness/chromium.ts'
import { pack } from '../../scripts/harness/dsh.ts'
import { makeTemplateHome } from './template-home.ts'

/** Packs the plugin and installs it once. Each test copies the home that this makes. */
export default async function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'troupe-pack-'))
  const tarball = await pack(folder)
  const templateHome = join(folder, 'home')
  await makeTemplateHome(templateHome, tarball)
  await installChromium()
  project.provide('tarball', tarball)
  project.provide('templateHome', templateHome)
  return () => rmSync(folder, { recursive: true, force: true })
}

declare module 'vitest' {
  interface ProvidedContext {
    tarball: string
    templateHome: string
  }
}
