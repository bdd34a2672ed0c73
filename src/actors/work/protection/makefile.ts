// Reads a Makefile, or a justfile, well enough to tell what a target runs.
import { valueOf } from './shell-script.ts'

interface Rule {
  targets: string[]
  prerequisites: string[]
  recipe: string[]
}

export function includesOf(makefile: string): string[] {
  return [...makefile.matchAll(/^(?:-?include|import) (.+)$/gm)].flatMap(([, names = '']) =>
    wordsIn(names.replaceAll(/['"]/g, '')),
  )
}

/** The recipe lines of `goals` and of their prerequisites. With no goals, the default goal is used. */
export function recipesFor(makefile: string, goals: string[]): string[] {
  const variables = new Map([['MAKE', 'make']])
  const expand = (text: string): string =>
    text.replaceAll(/\$\$|\$[({]\w+[)}]|\{\{ *\w+ *\}\}/g, (reference) =>
      reference === '$$' ? '$' : valueOf(reference.replaceAll(/\W/g, ''), variables),
    )

  const rules: Rule[] = []
  for (const line of makefile.replaceAll(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    const [, name, value = ''] = /^(?:export )?([\w.]+)\s*[:?]*=\s*"?(.*?)"?$/.exec(line) ?? []
    const [, targets, prerequisites = '', inline = ''] = /^@?([^\s#][^:]*):+([^;#]*);?(.*)$/.exec(line) ?? []
    if (/^\s/.test(line)) rules.at(-1)?.recipe.push(line)
    else if (name !== undefined) variables.set(name, expand(value))
    else if (targets !== undefined) {
      rules.push({
        targets: wordsIn(expand(targets)),
        prerequisites: wordsIn(expand(prerequisites)),
        recipe: [inline],
      })
    }
  }

  const defaultGoal =
    variables.get('.DEFAULT_GOAL') ?? rules.flatMap(({ targets }) => targets).find((name) => name[0] !== '.')
  const wanted = new Set(goals.length > 0 ? goals : [defaultGoal])
  const reached = new Set<Rule>()
  // The loop also visits the goals that it adds to the set.
  for (const goal of wanted) {
    for (const rule of rules.filter(({ targets }) => targets.some((target) => target === goal))) {
      reached.add(rule)
      for (const prerequisite of rule.prerequisites) wanted.add(prerequisite)
    }
  }
  return [...reached].flatMap(({ recipe }) => recipe.map((line) => expand(line).replace(/^[\s@+-]+/, '')))
}

function wordsIn(text: string): string[] {
  return text.split(/\s+/).filter(Boolean)
}
