const hidden = '[redacted]'
/**
 * A shorter key is probably a placeholder for a server that needs none, and redacting it would mangle
 * ordinary words.
 */
const shortestSecret = 8

const secretShapes = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  // The body of a private key whose BEGIN line is in another piece.
  /(?<=^|\s)[A-Za-z0-9+/]{60,}={0,2}$/gm,
  /\b(?:sk|pk|rk)[-_][\w-]{16,}/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|npm_|pypi-|hf_|AIza)[\w-]{16,}/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(?<=\b(?:Bearer|Basic|Authorization: [Tt]oken) )[\w+/=.~-]{12,}/g,
  /(?<=--(?:[a-z]{1,20}-)?(?:password|token|secret|key) )[^\s"'<$-][^\s"']{5,}/g,
  /(?<=:\/\/[^\s/:@]{0,100}:)[^\s/@]+(?=@)/g,
]

const secretName = '(?:key|token|secret|passw(?:or)?d|credentials?)'
/** A quoted value, or a bare one that does not look like code. */
const assignment = new RegExp(
  String.raw`(${secretName}\w{0,30}["']?[ \t]*[:=][ \t]*)(?:"[^"\n]{4,}"|'[^'\n]{4,}'|[^\s"'(),;[\]{}]{6,}(?=[\s,;"']|$))`,
  'gi',
)

/** Takes out the `known` values, and whatever has the shape or the name of a secret. */
export function redact(text: string, known: readonly string[]): string {
  const withoutKnown = known
    .filter(({ length }) => length >= shortestSecret)
    .reduce((rest, secret) => rest.replaceAll(secret, hidden), text)
  return secretShapes
    .reduce((rest, shape) => rest.replaceAll(shape, hidden), withoutKnown)
    .replaceAll(assignment, `$1${hidden}`)
}
