import type { TestProject } from 'vitest/node'
import { prepareSlurm } from '../../scripts/harness/slurm.ts'

declare module 'vitest' {
  interface ProvidedContext {
    hasSlurm: boolean
  }
}

export default function setup(project: TestProject) {
  const obstacle = prepareSlurm()
  if (obstacle !== undefined) console.warn(`The tests on a real Slurm are skipped, because ${obstacle}.`)
  project.provide('hasSlurm', obstacle === undefined)
}
