/** A change, as the two commits around it. */
export interface CommitRange {
  from: string
  to: string
}

/** How many lines a change adds to one file, and removes from it. */
export interface FileStat {
  path: string
  added: number
  removed: number
}
