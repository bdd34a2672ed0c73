/** Whether another listener has already stopped a tool call. Newer hosts can cancel one as well as deny it. */
export function isStopped({ kind }: { kind: string }): boolean {
  return kind === 'deny' || kind === 'cancel'
}
