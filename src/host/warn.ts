let last = ''

/** dsh's logger prints nothing in the headless profile. A warning that keeps coming is printed once. */
export function warn(message: string): void {
  if (message !== last) process.stderr.write(`troupe: ${message}\n`)
  last = message
}
