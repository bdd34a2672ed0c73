import { Argument, Option, type Command } from 'commander'
import { mermaidOf } from '../render/charts/mermaid.ts'
import { charts, definitionOf } from '../render/charts/outline.ts'
import { json } from '../render/format.ts'
import type { Terminal } from './terminal.ts'

export function addMachinesVerb(root: Command, { print }: Terminal): void {
  root
    .command('machines')
    .description("print the statecharts as JSON for Stately's editor, or as Mermaid")
    .addArgument(new Argument('[chart]', 'one chart alone').choices([...charts.keys()]))
    .addOption(new Option('--mermaid', 'print Mermaid').conflicts('json'))
    .option('--json', 'print JSON, which is the default')
    .action((name: string | undefined, { mermaid }: { mermaid?: true }) => {
      const one = charts.get(name ?? '')
      if (one !== undefined) print(mermaid ? mermaidOf(one) : json(definitionOf(one)))
      else
        print(
          mermaid
            ? chartsMarkdown()
            : json(Object.fromEntries([...charts].map(([id, chart]) => [id, definitionOf(chart)]))),
        )
    })
}

export function chartsMarkdown(): string {
  return [...charts]
    .map(([id, chart]) => `## ${id}\n\n\`\`\`mermaid\n${mermaidOf(chart)}\n\`\`\``)
    .join('\n\n')
}
