/** Unwraps a value that an earlier state has set. Types cannot see the order of states. */
export function present<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error('A step ran before the one that it depends on.')
  return value
}
