/** Whether the text names the file, by its whole path or by an ending of it. */
export function namesFile(text: string, path: string): boolean {
  const slashed = `/${path.replaceAll('\\', '/')}`
  // Chinese puts no space around a name, and a name can itself be Chinese, so both readings count.
  return [...pathsIn(text), ...pathsIn(text.replaceAll(/\p{Script=Han}+/gu, ' '))].some(
    (named) => slashed.endsWith(named) || named.endsWith(slashed),
  )
}

/** Runners print a test behind its file and suite, where people write the last part alone. */
export function namesTest(text: string, test: string): boolean {
  const name = test.split(/::| > | › /).at(-1) ?? test
  const escaped = name.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  return new RegExp(`(?<!\\w)${escaped}(?!\\w)`).test(text)
}

function pathsIn(text: string): string[] {
  return text
    .split(/[\s`'"*()[\]<>,:;#，：；、。（）「」]+/)
    .map((word) => `/${word.replace(/^\.?\//, '').replace(/[.!?]+$/, '')}`)
}
