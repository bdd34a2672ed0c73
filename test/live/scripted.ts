// Runs the live tests against the scripted model, at no cost. With --idle its agents only claim to have worked.
import { parseArgs } from 'node:util'
import { execa } from 'execa'
import { dshEnvironment, projectRoot } from '../../scripts/harness/dsh.ts'
import {
  bash,
  call,
  say,
  startScriptedModel,
  tokensIn,
  type ModelRequest,
} from '../../scripts/harness/scripted-model.ts'
import { candidate, toyRegistration, toyRequest } from '../../scripts/harness/toy.ts'

const { values } = parseArgs({ options: { idle: { type: 'boolean' } } })
const mode = 'foreground'

function firstReply({ isChild, prompt, model }: ModelRequest) {
  if (prompt.startsWith('Start a research'))
    return call('autoresearch', { ...toyRequest, max_experiments: 2, mode })
  if (prompt.startsWith('Start an arena')) {
    const contestants = [{ model }, { model }]
    return call('arena', { objective: 'Fix add', contestants, checks: [{ command: 'node --test' }], mode })
  }
  if (values.idle) return say('Done.')
  if (prompt.startsWith('Start a comparison'))
    return call('compare', { evaluator_id: toyRegistration.id, base: 'HEAD~1', candidate: 'HEAD', mode })
  return isChild && prompt.includes('candidate.json')
    ? bash(`printf '${candidate(3)}' > candidate.json`)
    : bash("sed -i 's/a - b/a + b/' calc.mjs")
}

const model = await startScriptedModel((request) => {
  if (request.sessionId.startsWith('troupe-review-')) return say('LGTM')
  return request.step === 0 ? firstReply(request) : say('Done.')
}, tokensIn)
const { exitCode } = await execa('pnpm', ['--silent', 'test:live'], {
  cwd: projectRoot,
  // Each case gives its dsh a home of its own.
  env: dshEnvironment({ home: '', model: model.url }),
  stdio: 'inherit',
  reject: false,
})
model.close()
console.log(
  `The scripted model answered ${model.requests.length} requests, and refused ${model.refusals.length}.`,
)
process.exitCode = exitCode ?? 1
