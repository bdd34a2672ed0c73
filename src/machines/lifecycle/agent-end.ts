/** How a child agent's work ended. Only a `finished` agent's edit can win. */
export interface AgentEnd {
  end: 'finished' | 'cutShort' | 'providerFailed'
  /** The agent's closing message, in whatever form it wrote it. */
  message: string
  /** Why it did not finish; empty if it did. */
  problem: string
}
