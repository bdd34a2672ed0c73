import { TroupeError } from '../base/errors.ts'

/** A worktree could not be made ready for its commands. */
export class SetupError extends TroupeError {}
