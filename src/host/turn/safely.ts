import { reasonOf } from '../../actors/base/errors.ts'
import { english } from '../../machines/base/message.ts'
import { warn } from '../service/warn.ts'

/**
 * Turns an error into a warning, since an error thrown from a hook would fail the user's turn. `work` starts
 * synchronously.
 */
export async function safely<Result>(work: () => Promise<Result> | Result): Promise<Result | undefined> {
  try {
    return await work()
  } catch (error) {
    warn(`dsh carries on without Troupe's help. ${english(reasonOf(error))}`)
    return undefined
  }
}
