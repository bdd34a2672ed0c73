const quietMs = 10_000
let last = { message: '', at: 0 }

/** dsh's logger prints nothing in the headless profile. A warning that keeps coming is printed once. */
export function warn(message: string): void {
  const now = Date.now()
  if (message !== last.message || now - last.at > quietMs) process.stderr.write(`troupe: ${message}\n`)
  last = { message, at: now }
}
