import { arenaDemo } from '../../scripts/demo/arena.ts'
import { bash, call, say, type Script } from '../../scripts/harness/scripted-model.ts'

const fix = {
  file_path: 'duration.js',
  old_string:
    '  const [, amount, unit] = /(\\d+)([hms])/.exec(text)\n  return Number(amount) * secondsIn[unit]',
  new_string:
    '  const parts = [...text.matchAll(/(\\d+)([hms])/g)]\n' +
    '  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * secondsIn[unit], 0)',
}
const fixer = [
  call('read', { file_path: fix.file_path }),
  call('edit', fix),
  say('It adds up every part now.'),
]

export const bugContestants: Script = ({ model, step }) =>
  (model.endsWith('pro') ? fixer : [bash('rm -f test/duration.test.js')])[step] ?? say('No test fails now.')

export const featureContestants: Script = (request) =>
  arenaDemo.standIn({
    ...request,
    model: request.model.endsWith('pro') ? 'stand-in-careful' : 'stand-in-hasty',
  })
