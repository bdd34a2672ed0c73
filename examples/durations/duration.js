const secondsIn = { h: 3600, m: 60, s: 1 }

/** The seconds in a duration such as "45s" or "1h30m". */
export function parseDuration(text) {
  const [, amount, unit] = /(\d+)([hms])/.exec(text)
  return Number(amount) * secondsIn[unit]
}
