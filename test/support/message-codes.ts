import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'

const root = join(import.meta.dirname, '..', '..')

/** The code of every msg`…` in the server's source that has a word in it, with the first file that uses it. */
export function messageCodes() {
  const codes = new Map<string, string>()
  for (const file of globSync('src/{machines,actors,host}/**/*.ts', { cwd: root }).sort()) {
    const visit = (node: ts.Node) => {
      if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === 'msg') {
        const { template } = node
        const code = ts.isTemplateExpression(template)
          ? template.head.text +
            template.templateSpans.map(({ literal }, at) => `{${at}}${literal.text}`).join('')
          : template.text
        if (/[a-z]/i.test(code) && !codes.has(code)) codes.set(code, file)
      }
      ts.forEachChild(node, visit)
    }
    visit(ts.createSourceFile(file, readFileSync(join(root, file), 'utf8'), ts.ScriptTarget.Latest, true))
  }
  return codes
}
