export interface ProcessEntry {
  pid: number
  group: number
  /** When the process started, unique across reboots. With the pid, it identifies the process. */
  birth: string
  /** The values of the marker variables in its environment. */
  markers: string[]
  cwd: string | undefined
}

/** The operating system's list of live processes, without zombies. */
export interface ProcessTable {
  list(): Promise<ProcessEntry[]>
  birthOf(pid: number): Promise<string | null>
}
