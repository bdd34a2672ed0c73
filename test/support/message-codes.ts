// The texts in the source that need a translation.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'

const root = join(import.meta.dirname, '..', '..')

function visitNodes(glob: string, visit: (node: ts.Node, file: string) => void) {
  for (const file of globSync(glob, { cwd: root }).sort()) {
    const descend = (node: ts.Node) => {
      visit(node, file)
      ts.forEachChild(node, descend)
    }
    descend(ts.createSourceFile(file, readFileSync(join(root, file), 'utf8'), ts.ScriptTarget.Latest, true))
  }
}

const templateOf = (literal: ts.TemplateLiteral | ts.StringLiteral) =>
  ts.isTemplateExpression(literal)
    ? literal.head.text + literal.templateSpans.map((span, at) => `{${at}}${span.literal.text}`).join('')
    : literal.text

/** The code of every msg`…` in the server's source that has a word in it, with the first file that uses it. */
export function messageCodes() {
  const codes = new Map<string, string>()
  visitNodes('src/{machines,actors,host}/**/*.ts', (node, file) => {
    if (!ts.isTaggedTemplateExpression(node) || node.tag.getText() !== 'msg') return
    const code = templateOf(node.template)
    if (/[a-z]/i.test(code) && !codes.has(code)) codes.set(code, file)
  })
  return codes
}

/** Every t('…', '…') in the page's source. */
export function pageTexts() {
  const texts: { en: string; zh: string; file: string }[] = []
  visitNodes('src/ui/**/*.{ts,tsx}', (node, file) => {
    if (!ts.isCallExpression(node) || node.expression.getText() !== 't') return
    const [en, zh] = node.arguments
    if (en && zh && (ts.isStringLiteral(en) || ts.isTemplateLiteral(en)))
      texts.push({ en: templateOf(en), zh: zh.getText(), file })
  })
  return texts
}
