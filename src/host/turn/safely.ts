import { reasonOf } from '../../actors/base/errors.ts'
import { warn } from '../service/warn.ts'

/** An error that left a hook would fail the user's turn. The work starts at once. */
export async function safely<Result>(work: () => Promise<Result> | Result): Promise<Result | undefined> {
  try {
    return await work()
  } catch (error) {
    warn(`dsh carries on without Troupe's help. ${reasonOf(error)}`)
    return undefined
  }
}
