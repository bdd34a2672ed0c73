// Rust keeps unit tests in the source file, in a `#[cfg(test)]` module.

interface TestModule {
  name: string
  start: number
  end: number
}

/**
 * The contestant's text with the base's test modules restored. Undefined if the contestant added a
 * `#![cfg(…)]`, which could disable the whole file.
 */
export function restoreRustTests(base: string, theirs: string): string | undefined {
  const originals = testModulesIn(base)
  const isConditional = (text: string): boolean => /#!\s*\[\s*cfg\s*\(/.test(codeOf(text))
  if (originals.length > 0 && isConditional(theirs) && !isConditional(base)) return undefined
  let text = theirs
  for (const { name, start, end } of originals) {
    const original = base.slice(start, end)
    const current = testModulesIn(text).find((module) => module.name === name)
    text =
      current === undefined
        ? `${text}\n${original}\n`
        : text.slice(0, current.start) + original + text.slice(current.end)
  }
  return text
}

/** The other file that can hold the same module. A crate may not have both. */
export function rustTwinOf(path: string): string {
  return path.endsWith('/mod.rs') ? path.replace(/\/mod\.rs$/, '.rs') : path.replace(/\.rs$/, '/mod.rs')
}

/** The top-level test modules, each with all its attributes. */
function testModulesIn(text: string): TestModule[] {
  const code = codeOf(text)
  const modules: TestModule[] = []
  let open: Omit<TestModule, 'end'> | undefined
  let [depth, itemStart] = [0, 0]
  for (const { 0: mark, index } of code.matchAll(/[{};]/g)) {
    if (depth === 0) {
      const head = code.slice(itemStart, index)
      const name = /\bmod\s+(\w+)\s*$/.exec(head)?.[1]
      const isTests = name !== undefined && head.includes('#[cfg(test)]')
      open = isTests ? { name, start: itemStart + head.indexOf('#[') } : undefined
    }
    depth += mark === '{' ? 1 : mark === '}' ? -1 : 0
    if (depth !== 0) continue
    itemStart = index + 1
    if (open !== undefined) modules.push({ ...open, end: itemStart })
  }
  return modules
}

/** The text with its comments and literals replaced by spaces, so that offsets are unchanged. */
function codeOf(text: string): string {
  const opening = /\/\/.*|\/\*|\b[bc]?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\[^][^']*|[^'\\])'/gu
  let code = ''
  for (let found = opening.exec(text); found !== null; found = opening.exec(text)) {
    if (found[0] === '/*') opening.lastIndex = endOfComment(text, found.index)
    code += text.slice(code.length, found.index) + ' '.repeat(opening.lastIndex - found.index)
  }
  return code + text.slice(code.length)
}

/** Rust's block comments nest. */
function endOfComment(text: string, start: number): number {
  let depth = 0
  for (const { 0: mark, index } of text.slice(start).matchAll(/\/\*|\*\//g)) {
    depth += mark === '/*' ? 1 : -1
    if (depth === 0) return start + index + 2
  }
  return text.length
}
