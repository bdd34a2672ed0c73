import { BaseSequencer, type TestSpecification } from 'vitest/node'

const isFast = ({ project }: TestSpecification) => Number(project.name === 'fast')

/** The short files go last, so that no core is idle while the last long one ends. */
export class FastLast extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    return (await super.sort(files)).sort((a, b) => isFast(a) - isFast(b))
  }
}
