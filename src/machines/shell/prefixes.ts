// The words that may come before a command's program.
import { baseName } from './base-name.ts'

export function isKeyword(word: string): boolean {
  return /^(?:[{}!]|if|then|elif|else|fi|while|until|do|done)$/.test(word)
}

/** A program that runs the command in its arguments, as `timeout 5 make` runs `make`. */
export function isWrapper(program: string): boolean {
  return /^(?:env|time|timeout|nice|nohup|sudo|exec|stdbuf|xargs|xvfb-run|cross-env)$/.test(program)
}

/** An option, a duration or a signal. Not `-o`, because with it `time` writes a file. */
export function isWrapperArgument(word: string): boolean {
  return /^(?:-(?!o$|-output)|\d+(?:\.\d+)?[smhd]?$|(?:SIG)?(?:KILL|TERM|INT)$)/.test(word)
}

/** The program and its arguments, without the keywords, assignments and wrappers before them. */
export function withoutPrefixes(words: string[]): string[] {
  let isWrapped = false
  for (const [at, word] of words.entries()) {
    if (isWrapper(baseName(word))) isWrapped = true
    else if (!isKeyword(word) && !/^[A-Za-z_]\w*=/.test(word) && !(isWrapped && isWrapperArgument(word)))
      return words.slice(at)
  }
  return []
}
