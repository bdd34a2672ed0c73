// This build against each frozen release, where neither dsh nor the packed plugin is needed.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { frozenVersions, readFrozen } from '../../scripts/fixtures/release/frozen.ts'
import { listVerbs } from '../../scripts/fixtures/release/help.ts'
import { exportsOf } from '../../scripts/fixtures/release/package-exports.ts'
import { shapeOf } from '../../scripts/fixtures/release/shape.ts'
import { unsetKeys } from '../../scripts/fixtures/release/unset-keys.ts'
import { projectRoot } from '../../scripts/harness/dsh.ts'
import * as plugin from '../../src/host/plugin.ts'
import { cliIn } from '../support/cli.ts'
import {
  lostFrom,
  repeatsIn,
  shapeBreaks,
  toolBreaks,
  valueBreaks,
  verbBreaks,
} from '../support/compatibility.ts'
import { scratchFolder } from '../support/scratch.ts'

describe.each(frozenVersions())('release %s', (version) => {
  test('its full config is accepted, and means the same', () => {
    const { given, parsed } = readFrozen(version, 'config')
    expect(valueBreaks(parsed, plugin.Config.parse(given))).toEqual([])
  })

  test("its CLI's verbs and flags are all there", async () => {
    const cli = cliIn(scratchFolder())
    const now = await listVerbs(async (...words) => (await cli(...words)).stdout)
    expect(verbBreaks(readFrozen(version, 'interface').cliVerbs, now)).toEqual([])
  })

  test('its exports are all there', () => {
    const [old, now] = [readFrozen(version, 'interface').exports, exportsOf(projectRoot, plugin)]
    expect(lostFrom(old.paths, now.paths)).toEqual([])
    expect(lostFrom(old.commands, now.commands)).toEqual([])
    expect(valueBreaks(old.plugin, now.plugin)).toEqual([])
  })
})

describe('freezing a release', () => {
  // GNU tar takes a drive letter for a host.
  test.skipIf(process.platform === 'win32')('is refused for a version that is frozen', async () => {
    const cwd = scratchFolder()
    mkdirSync(join(cwd, 'package'))
    writeFileSync(join(cwd, 'package', 'package.json'), '{ "version": "0.1.0" }')
    await execa('tar', ['-czf', 'release.tgz', 'package'], { cwd })
    const script = join(projectRoot, 'scripts/fixtures/release/main.ts')
    expect(await execa(process.execPath, [script, 'release.tgz'], { cwd, reject: false })).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining("0.1.0 exists, and a release's fixtures never change."),
    })
  })

  test('finds the keys that the full config does not set', () => {
    const given: any = readFrozen('0.1.0', 'config').given
    delete given.turn.maxExtraUsd
    delete given.research.evaluatorRegistrations[1].dataset.digest
    expect(unsetKeys(plugin.Config, given)).toEqual(
      expect.arrayContaining([
        'config.turn.maxExtraUsd',
        'config.research.evaluatorRegistrations[].dataset.digest',
      ]),
    )
    expect(unsetKeys(plugin.Config, given)).not.toContain('config.turn.mode')
  })
})

describe('the comparisons', () => {
  type Case = [name: string, change: (copy: any) => unknown, breaks: string[]]

  function compares<Value>(old: Value, breaksOf: (old: Value, now: Value) => string[], cases: Case[]) {
    test.for(cases)('%s', ([, change, breaks]) => {
      const now = structuredClone(old)
      change(now)
      expect(breaksOf(old, now)).toEqual(breaks)
    })
  }

  compares({ limit: null, kept: [{ number: 1 }], other: {} }, valueBreaks, [
    ['a new field', (run) => (run.kept[0].gain = 2), []],
    ['a lost field', (run) => delete run.limit, ['.limit was null, and is undefined']],
    ['another value', (run) => (run.kept[0].number = '1'), ['.kept[0].number was 1, and is "1"']],
    ['a longer list', (run) => run.kept.push(2), ['.kept was [{"number":1}], and is [{"number":1},2]']],
    ['a lost object', (run) => (run.other = 0), ['.other was {}, and is 0']],
  ])

  compares(
    { findings: [{ text: 'Fine.', remedy: null }] },
    (old, now) => shapeBreaks(shapeOf(old), shapeOf(now)),
    [
      ['other findings', (doctor) => (doctor.findings = [{}, { text: 'Bad.', remedy: 'Mend it.' }]), []],
      ['no findings', (doctor) => (doctor.findings = []), ['.findings is empty']],
      [
        'a shape with less',
        (doctor) => delete doctor.findings[0].remedy,
        ['.findings[].remedy was "null", and is undefined'],
      ],
    ],
  )

  const of = (tool: any) => tool.parameters.properties
  compares(readFrozen('0.1.0', 'tools'), toolBreaks, [
    ['a new argument', ({ recall }) => (of(recall).limit = { type: 'integer' }), []],
    ['a wider argument', ({ recall }) => (of(recall).offset = { type: 'number', minimum: -1 }), []],
    ['a second form', ({ recall }) => (of(recall).ids = { anyOf: [{ type: 'string' }, of(recall).ids] }), []],
    ['a lost tool', (tools) => delete tools.recall, ['recall is gone']],
    [
      'a lost argument',
      ({ arena }) => delete of(arena).checks.items.properties.weight,
      ['arena.checks[].weight is gone'],
    ],
    ['a lost choice', ({ arena }) => of(arena).mode.enum.pop(), ['arena.mode has a narrower enum']],
    [
      'a required argument',
      ({ recall }) => (recall.parameters.required = ['ids']),
      ['recall has a narrower required'],
    ],
    [
      'a narrower type',
      ({ arena }) => (of(arena).max_usd.type = 'integer'),
      ['arena.max_usd has a narrower type'],
    ],
    [
      'a lower cap',
      ({ arena }) => of(arena).contestants.maxItems--,
      ['arena.contestants has a narrower maxItems'],
    ],
    ['a new rule', ({ recall }) => (of(recall).query.pattern = 'a'), ['recall.query has a narrower pattern']],
  ])

  compares(readFrozen('0.1.0', 'interface').cliVerbs, verbBreaks, [
    ['a new optional word', ({ show }) => (show.arguments = ['<run>', '[part]']), []],
    ['a lost alias', (verbs) => delete verbs.list, ['list is gone']],
    ['a lost flag', ({ apply }) => delete apply.flags['--undo'], ['apply --undo is gone']],
    [
      'a flag with a value',
      ({ apply }) => (apply.flags['--undo'] = '[n]'),
      ['apply --undo takes another value'],
    ],
    ['a required word', ({ diff }) => (diff.arguments[1] = '<which>'), ['diff takes other arguments']],
    ['one word for many', ({ guide }) => (guide.arguments[1] = '<text>'), ['guide takes other arguments']],
  ])

  compares(['5', '5', '8'], repeatsIn, [
    ['fewer measurements', (values) => values.shift(), []],
    ['repeated measurements', (values) => values.push('10', '8'), ['8', '10']],
  ])
})
