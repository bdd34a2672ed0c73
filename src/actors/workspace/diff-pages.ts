import { parsePatch, type StructuredPatchHunk } from 'diff'
import { clip } from '../base/text.ts'
import type { Git } from './git.ts'

export interface DiffLine {
  kind: 'hunk' | 'context' | 'added' | 'removed'
  before?: number
  after?: number
  text: string
}

export interface DiffPage {
  lines: DiffLine[]
  /** Zero for a binary file, or one of which only the mode changed. */
  total: number
}

const pageLines = 500
const lineChars = 2000

export async function hunksOf(
  git: Git,
  from: string,
  to: string,
  path: string,
): Promise<StructuredPatchHunk[]> {
  const patch = await git.bytes([
    'diff-tree',
    '-p',
    '--no-renames',
    '--no-ext-diff',
    '--no-textconv',
    from,
    to,
    '--',
    path,
  ])
  return parsePatch(patch.toString()).flatMap(({ hunks }) => hunks)
}

/** Part of one file's change, so that a diff of any size can be read a little at a time. */
export async function diffPage(
  git: Git,
  from: string,
  to: string,
  path: string,
  offset: number,
): Promise<DiffPage> {
  const lines = (await hunksOf(git, from, to, path)).flatMap(
    ({ oldStart, oldLines, newStart, newLines, lines: texts }): DiffLine[] => {
      let [before, after] = [oldStart, newStart]
      const body = texts.map((line): DiffLine => {
        const text = line.slice(1)
        if (line.startsWith('+')) return { kind: 'added', after: after++, text }
        if (line.startsWith('-')) return { kind: 'removed', before: before++, text }
        return line.startsWith('\\')
          ? { kind: 'hunk', text }
          : { kind: 'context', before: before++, after: after++, text }
      })
      return [{ kind: 'hunk', text: `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@` }, ...body]
    },
  )
  return {
    total: lines.length,
    lines: lines
      .slice(offset, offset + pageLines)
      .map((line) => ({ ...line, text: clip(line.text, lineChars) })),
  }
}
