// The packed build against the data and the interfaces of each frozen release.
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest'
import { frozenVersions, readFrozen, unpackFrozen } from '../../scripts/fixtures/release/frozen.ts'
import { listVerbs } from '../../scripts/fixtures/release/help.ts'
import {
  bootWeb,
  cliOf,
  homesFolder,
  jsonFrom,
  repositoryOf,
  type Cli,
  type Web,
} from '../../scripts/fixtures/release/home.ts'
import {
  applyResult,
  outcomeOf,
  pageState,
  queueWork,
  recall,
  waitForRuns,
} from '../../scripts/fixtures/release/outcomes.ts'
import { listMethods } from '../../scripts/fixtures/release/page.ts'
import { shapeOf } from '../../scripts/fixtures/release/shape.ts'
import { offeredTools } from '../../scripts/fixtures/release/tools.ts'
import { configure, installedCli } from '../../scripts/harness/dsh.ts'
import {
  lostFrom,
  repeatsIn,
  shapeBreaks,
  toolBreaks,
  valueBreaks,
  verbBreaks,
} from '../support/compatibility.ts'

/** The values that this build measures and a release did not: the one that a gain beat, and the final runs. */
const measuredSince: Record<string, Record<string, string>> = {
  '0.1.0': {
    'finished-research': '5 5 10 4 4 10 10 4 4 10',
    'paused-research': '6 10 5 5 10 10 5 5 10',
    'killed-research': '6 10 5 5 10 10 5 5 10',
    'paused-arena': '10 7 3 3 10 10 3 10',
    'killed-arena': '10 7 3 3 10 10 3 10',
  },
}

const homes: string[] = []
afterAll(() => homes.forEach((home) => rmSync(home, { recursive: true, force: true, maxRetries: 5 })))

describe.each(frozenVersions())('release %s', (version) => {
  const contents = readFrozen(version, 'contents')
  const outcomes = readFrozen(version, 'outcomes')
  const { slashVerbs, page } = readFrozen(version, 'interface')

  /** The release's home, just after this build was installed in it. */
  async function upgradedHome() {
    const home = realpathSync(mkdtempSync(join(homesFolder, 'troupe-release-')))
    homes.push(home)
    unpackFrozen(version, home)
    const profile = join('profiles', 'web')
    cpSync(join(inject('templateHome'), profile), join(home, profile), {
      recursive: true,
      verbatimSymlinks: true,
    })
    await configure(home, 'web', contents.config)
    return { home, cli: cliOf(installedCli(home, 'web'), home) }
  }

  describe.concurrent('in the CLI', () => {
    test('every field of its JSON has the same value', async () => {
      const { home, cli } = await upgradedHome()
      const breaks = shapeBreaks(
        readFrozen(version, 'doctor'),
        shapeOf(await jsonFrom(cli, 'doctor --json')),
        'doctor',
      )
      for (const [command, old] of Object.entries(readFrozen(version, 'cli', home)))
        breaks.push(...valueBreaks(old, await jsonFrom(cli, command), `${command}: `))
      // A check is timed anew each time.
      expect(breaks.filter((text) => !/\.evaluationMs was [\d.]+, and is [\d.]+$/.test(text))).toEqual([])
    })

    test.for(['finished-research', 'finished-arena'] as const)(
      '%s diffs and applies to the same bytes',
      async (name) => {
        const { home, cli } = await upgradedHome()
        expect(await applyResult(cli, repositoryOf(home, name), contents.runs[name])).toEqual(
          outcomes.results[name],
        )
      },
    )
  })

  describe('in dsh', () => {
    let home: string, cli: Cli, web: Web
    beforeAll(async () => {
      ;({ home, cli } = await upgradedHome())
      await queueWork(cli, contents)
      web = await bootWeb(home)
      return () => web.stop()
    })

    test('its tools take all that they took', async () => {
      expect(toolBreaks(readFrozen(version, 'tools'), await offeredTools(web, home))).toEqual([])
    })

    test('the verbs and flags of /troupe are all there', async () => {
      const sessionId = await web.session(repositoryOf(home, 'session'))
      expect(verbBreaks(slashVerbs, await listVerbs((...words) => web.slash(sessionId, words)))).toEqual([])
    })

    test("the page's methods are all at the same route", async () => {
      expect(lostFrom(page.methods, await listMethods(web, page.route))).toEqual([])
    })

    test('recall finds what it archived', async () => {
      expect(await recall(web, home, contents)).toBe(outcomes.recalled)
    })

    describe('with its paused and killed runs resumed, and its finished research extended', () => {
      beforeAll(() => waitForRuns(cli), 120_000)

      test.concurrent.for(Object.entries(contents.runs))(
        '%s ends the same, and repeats nothing',
        async ([name, id]) => {
          const { measured, ...old } = outcomes.runs[name]!
          const now = await outcomeOf(cli, web, home, name, id)
          const added = measuredSince[version]?.[name]?.split(' ') ?? []
          if (name.endsWith('research')) (now.ending as any).measurements -= added.length
          expect(valueBreaks(old, now)).toEqual([])
          expect(now.measured).toEqual(expect.arrayContaining(measured))
          expect(repeatsIn([...measured, ...added], now.measured)).toEqual([])
        },
      )
    })

    test('the setting and the evaluator from its page are in force', async () => {
      expect(valueBreaks(outcomes.page, await pageState(web, page.route, home))).toEqual([])
    })
  })
})
