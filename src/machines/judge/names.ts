/** Whether the text names the file, by its whole path or by its last segments. */
export function namesFile(text: string, path: string): boolean {
  const slashed = `/${path.replaceAll('\\', '/')}`
  // Chinese text has no spaces around a file name, and a name can itself be Chinese, so the text is searched
  // both with and without its Chinese characters.
  return [...pathsIn(text), ...pathsIn(text.replaceAll(/\p{Script=Han}+/gu, ' '))].some(
    (named) => slashed.endsWith(named) || named.endsWith(slashed),
  )
}

/** Matches the last part of a test's name: runners prefix the file and the suite, and people omit them. */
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
