// What the caller's environment says about a live run.

/** vitest would bury a thrown error's message in its own stack. */
function refuse(message: string): never {
  console.error(message)
  process.exit(1)
}

export function requireKey() {
  if (process.env.DEEPSEEK_API_KEY?.trim()) return
  refuse(
    'The live tests call a real model, and DEEPSEEK_API_KEY is not set.\nSet it to your key, or run `pnpm test`, which needs none.',
  )
}

export function costCap() {
  const text = process.env.LIVE_MAX_USD || '0.5'
  const usd = Number(text)
  if (Number.isFinite(usd) && usd > 0) return usd
  return refuse(`LIVE_MAX_USD is "${text}".\nSet it to a number of US dollars above 0, such as 0.5.`)
}
