import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { TestProject } from 'vitest/node'
import { installChromium } from '../../scripts/harness/chromium.ts'
import { install, pack } from '../../scripts/harness/dsh.ts'

/** Packs the plugin and installs it once. Each test copies the home that this makes. */
export default async function setup(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), 'troupe-pack-'))
  const tarball = await pack(folder)
  const templateHome = join(folder, 'home')
  await install(templateHome, 'headless', tarball)
  await install(templateHome, 'web', tarball)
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
