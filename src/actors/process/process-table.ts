export interface ProcessEntry {
  pid: number
  group: number
  /** The boot and the start time: with the pid, they identify a process. */
  birth: string
  /** The values of the marker variables in its environment. */
  markers: string[]
  cwd: string | undefined
}

/** The system's evidence about live processes. Zombies are not among them. */
export interface ProcessTable {
  list(): Promise<ProcessEntry[]>
  birthOf(pid: number): Promise<string | null>
}
