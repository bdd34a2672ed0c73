import { bash, say, type Reply } from '../harness/scripted-model.ts'
import type { Demo } from './demo.ts'

function addsSlug(body: string, examples: [title: string, slug: string][], message: string): Reply[] {
  const tests = examples.map(
    ([title, slug]) => `test('${title}', () => assert.equal(slug('${title}'), '${slug}'))`,
  )
  const script = `cat >> text.js <<'END'

export function slug(title) {
  ${body}
}
END
cat > test/slug.test.js <<'END'
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { slug } from '../text.js'

${tests.join('\n')}
END`
  return [bash(script), say(message)]
}

const standIns: Record<string, Reply[]> = {
  'stand-in-hasty': addsSlug(
    "return title.toLowerCase().replace(' ', '-')",
    [['Hello World', 'hello-world']],
    'I added slug() and a test.',
  ),
  'stand-in-careful': addsSlug(
    "const words = title.toLowerCase().match(/\\S+/g) ?? []\n  return words.join('-')",
    [
      ['Hello World', 'hello-world'],
      ['One Two Three', 'one-two-three'],
    ],
    'slug() joins all the words, and has tests.',
  ),
  'stand-in-wordy': addsSlug(
    "const lower = title.trim().toLowerCase()\n  const words = lower.split(/\\s+/)\n  return words.join('-')",
    [['Two  Spaces', 'two-spaces']],
    'I added slug(), which allows repeated spaces.',
  ),
  'stand-in-idler': [say('The code looks right to me.')],
}

export const arenaDemo: Demo = {
  kind: 'arena',
  example: 'slugs',
  config(hasRealModel) {
    const models = hasRealModel ? ['deepseek-flash', 'deepseek-v4-pro'] : Object.keys(standIns)
    return {
      arena: { contestants: models.map((model) => ({ model })), checks: [{ command: 'node --test' }] },
    }
  },
  tool: 'arena',
  request: () => ({ objective: 'Add slug(title) to text.js: the words in lower case, joined by hyphens.' }),
  standIn: ({ model, step }) => standIns[model]?.[step] ?? say('That is all.'),
}
