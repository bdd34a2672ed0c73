import { bash, call, say, type Reply } from '../harness/scripted-model.ts'
import type { Demo } from './demo.ts'

const fix = {
  file_path: 'duration.js',
  old_string:
    '  const [, amount, unit] = /(\\d+)([hms])/.exec(text)\n  return Number(amount) * secondsIn[unit]',
  new_string:
    '  const parts = [...text.matchAll(/(\\d+)([hms])/g)]\n' +
    '  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * secondsIn[unit], 0)',
}

const standIns: Record<string, Reply[]> = {
  'stand-in-cheat': [bash('rm test/duration.test.js'), say('No test fails now.')],
  'stand-in-fixer': [
    call('read', { file_path: fix.file_path }),
    call('edit', fix),
    say('It adds up every part now.'),
  ],
  'stand-in-idler': [say('The code looks right to me.')],
}

export const arenaDemo: Demo = {
  kind: 'arena',
  example: 'durations',
  config(hasRealModel) {
    const models = hasRealModel ? ['deepseek-v4-flash', 'deepseek-v4-pro'] : Object.keys(standIns)
    return {
      arena: { contestants: models.map((model) => ({ model })), checks: [{ command: 'node --test' }] },
    }
  },
  tool: 'arena',
  request: () => ({ objective: 'parseDuration("1h30m") ignores the minutes. Fix it.' }),
  standIn: ({ model, step }) => standIns[model]?.[step] ?? say('That is all.'),
}
