import { Option, type Command } from 'commander'
import type { AnyStateMachine } from 'xstate'
import { mermaidOf } from '../render/charts/mermaid.ts'
import { definitionOf, loadCharts } from '../render/charts/outline.ts'
import { json } from '../render/format.ts'
import type { Terminal } from './terminal.ts'

export function addMachinesVerb(root: Command, { print }: Terminal): void {
  root
    .command('machines')
    .description("print the statecharts as JSON for Stately's editor, or as Mermaid")
    .argument('[chart]', 'one chart alone, such as turn')
    .addOption(new Option('--mermaid', 'print Mermaid').conflicts('json'))
    .option('--json', 'print JSON, which is the default')
    .action(async (name: string | undefined, { mermaid }: { mermaid?: true }, verb: Command) => {
      const charts = await loadCharts()
      if (name === undefined) return print(mermaid ? chartsMarkdown(charts) : chartsJson(charts))
      const chart =
        charts.get(name) ??
        verb.error(
          `error: there is no chart '${name}'. Allowed choices are ${[...charts.keys()].join(', ')}.`,
        )
      print(mermaid ? mermaidOf(chart) : json(definitionOf(chart)))
    })
}

export function chartsMarkdown(charts: Map<string, AnyStateMachine>): string {
  return [...charts]
    .map(([id, chart]) => `## ${id}\n\n\`\`\`mermaid\n${mermaidOf(chart)}\n\`\`\``)
    .join('\n\n')
}

function chartsJson(charts: Map<string, AnyStateMachine>): string {
  return json(Object.fromEntries([...charts].map(([id, chart]) => [id, definitionOf(chart)])))
}
