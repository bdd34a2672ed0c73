// Splits what follows /troupe. These are not a shell's rules: in prose, an apostrophe or a bracket is just that.
import type { Command } from 'commander'

interface Word {
  text: string
  start: number
  end: number
}

const wordPattern = /(--[\w-]+=)?(?:"([^"]*)"|'([^']*)'|“([^”]*)”)(?=\s|$)|\S+/g

/** A verb of `root` whose last argument is variadic takes that argument as prose. */
export function wordsOf(line: string, root: Command): string[] {
  const words = [...line.matchAll(wordPattern)].map(
    ({ 0: whole, 1: option = '', 2: double, 3: single, 4: curly, index }) => {
      const inner = double ?? single ?? curly
      return { text: inner === undefined ? whole : option + inner, start: index, end: index + whole.length }
    },
  )
  const verb = root.commands.find((command) => command.name() === words[0]?.text)
  if (!verb?.registeredArguments.at(-1)?.variadic) return words.map(({ text }) => text)
  return [verb.name(), ...withProse(line, words.slice(1), verb)]
}

/** Options stand before the arguments or after them. The prose stays as it was typed, dashes and quotes included. */
function withProse(line: string, words: Word[], verb: Command): string[] {
  const texts = words.map(({ text }) => text)
  const flags = verb.options.flatMap(({ short, long }) => [short, long])
  const typed = (index: number): string => line.slice(words[index]?.start, words[index]?.end)
  const isFlag = (index: number): boolean => flags.includes(typed(index))
  const isFlagWithValue = (index: number): boolean =>
    flags.includes(/^--[\w-]+(?==)/.exec(typed(index))?.[0] ?? '')

  let [first, end] = [0, words.length]
  while (first < end && (isFlag(first) || isFlagWithValue(first))) first += isFlag(first) ? 2 : 1
  while (first < end && (isFlagWithValue(end - 1) || (end - 2 >= first && isFlag(end - 2))))
    end -= isFlagWithValue(end - 1) ? 1 : 2
  const proseStart = first + verb.registeredArguments.length - 1
  if (proseStart >= end || /^(-h|--help)$/.test(texts.join())) return texts

  const prose =
    end - proseStart === 1
      ? texts.slice(proseStart, end)
      : [line.slice(words[proseStart]?.start, words[end - 1]?.end)]
  return [...texts.slice(0, first), ...texts.slice(end), '--', ...texts.slice(first, proseStart), ...prose]
}
