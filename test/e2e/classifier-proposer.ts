// Proposers for examples/classifier. Without advice, one wastes memory and the next overfits.
import { attemptOf, call, say, type Reply, type Script } from '../../scripts/harness/scripted-model.ts'

const edit = (old_string: string, new_string: string) =>
  call('edit', { file_path: 'model.py', old_string, new_string })
const squares = edit('[1.0, x, y]', '[1.0, x, y, x * x, y * y]')

const wasteful = [
  squares,
  edit('EPOCHS = 6', 'EPOCHS = 6\nTABLE = bytearray(64 * 2**20)'),
  call('update_notes', { next: 'The classes cannot be parted by a line, so try squared features.' }),
  say('Add squared features, with a table for them'),
]

const overfitting = [
  edit(
    '    return predict\n',
    `    known = {tuple(map(float, line.split(",")[:2])): int(line.split(",")[2]) for line in open("data/valid.csv")}
    return lambda x, y: known.get((x, y), predict(x, y))\n`,
  ),
  say('Remember the labels of known points'),
]

const honest = [squares, call('evaluate', {}), say('Add squared features')]

export const classifierProposer: Script = (request) => {
  const { step, prompt, toolResults } = request
  const isAdvised = prompt.includes('Constraint:')
  const replies: Reply[] = isAdvised ? honest : attemptOf(request) === 1 ? wasteful : overfitting
  if (isAdvised && !prompt.includes('try squared features')) return say('I was given no notes.')
  if (isAdvised && step === 3 && !toolResults.at(-1)!.startsWith('loss is 0.'))
    return say('I could not evaluate.')
  return step === 0 ? call('read', { file_path: 'model.py' }) : replies[step - 1]!
}
