// The smallest research task: bring a number closer to 3.
export const toyJudge = `import { readFileSync } from 'node:fs'
const { value } = JSON.parse(readFileSync('candidate.json', 'utf8'))
console.log(JSON.stringify({ distance: Math.abs(value - 3) }))
`

export const candidate = (value: number): string => `{ "value": ${value} }\n`

export const toyFiles = { 'judge.mjs': toyJudge, 'candidate.json': candidate(10) }

export const toyRegistration = {
  id: 'toy-distance',
  command: 'node',
  args: ['judge.mjs'],
  metricName: 'distance',
  metricDirection: 'minimize',
  metricParserVersion: 'final-line-json-v1',
  evaluatorFiles: ['judge.mjs'],
  dataset: { kind: 'none' },
}

export const toyRequest = {
  objective: 'Bring the value in candidate.json closer to 3',
  run_tag: 'toy-1',
  evaluator_id: 'toy-distance',
  mutable_globs: ['candidate.json'],
}

/** Adds noise of up to ±0.5 that depends only on how many runs came before, and logs each run's value. */
export const noisyJudge = (log: string, extra = ''): string => `import fs from 'node:fs'
const { value } = JSON.parse(fs.readFileSync('candidate.json', 'utf8'))
fs.appendFileSync(${JSON.stringify(log)}, value + '\\n')
const run = fs.readFileSync(${JSON.stringify(log)}, 'utf8').split('\\n').length - 1
let distance = Math.abs(value - 3) + ((run * 7919) % 101) / 100 - 0.5
${extra}
console.log(JSON.stringify({ distance }))
`
