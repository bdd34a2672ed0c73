// Troupe's config as the CLI finds it, with no dsh to ask.
import { existsSync, globSync, readFileSync, realpathSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { parse, type ScalarTag } from 'yaml'
import * as z from 'zod'
import { messageOf, reasonOf, TroupeError } from '../../actors/base/errors.ts'
import { isInside } from '../../actors/base/files.ts'
import { settingsSchema, type Settings } from '../../actors/config/settings.ts'
import { ok, problem, unchecked, type Finding } from '../../actors/runs/doctor/finding.ts'
import { readHostRecords } from '../../actors/runs/doctor/host-record.ts'
import { english, msg } from '../../machines/base/message.ts'

const patchName = 'cordis.patch.yml'
const rowSchema = z.object({ id: z.literal('troupe'), config: z.unknown() })
/** dsh evaluates `!!js` at boot. Here it stays unknown, which matters only in Troupe's own row. */
const jsTag: ScalarTag = { tag: 'tag:yaml.org,2002:js', resolve: () => Symbol('js') }

/** That of the first profile to register the evaluator, starting with the one that the CLI was run in. */
export function settingsWith(evaluatorId: string, dshHome: string): Settings {
  let fallback: Settings | undefined
  for (const path of patchFiles(dshHome)) {
    const settings = settingsIn(path)
    const registrations = settings?.research.evaluatorRegistrations ?? []
    if (settings !== undefined && registrations.some(({ id }) => id === evaluatorId)) return settings
    if (registrations.length > 0) fallback ??= settings
  }
  return fallback ?? settingsSchema.parse({})
}

export interface ChosenProfile {
  folder: string
  /** Its config has the evaluator, and that of a running web dsh would not. */
  isOnlyOne: boolean
  notifyMs: number
}

/** The profile in which the CLI starts a dsh: one that has the evaluator, or else the CLI's own, or else any. */
export function profileFor(dshHome: string, evaluatorId: unknown): ChosenProfile | undefined {
  const profiles = globSync('profiles/*/node_modules/dsh-troupe/package.json', { cwd: dshHome })
    .sort()
    .map((manifest) => {
      const plugin = dirname(join(dshHome, manifest))
      const folder = dirname(dirname(plugin))
      const settings = [dshHome, folder].map((one) => readableSettings(join(one, patchName))).find(Boolean)
      const hasEvaluator =
        settings?.research.evaluatorRegistrations.some(({ id }) => id === evaluatorId) ?? false
      return { folder, settings, hasEvaluator, isOwn: isInside(realpathSync(plugin), import.meta.dirname) }
    })
  const [chosen] = profiles.toSorted((a, b) => +b.hasEvaluator - +a.hasEvaluator || +b.isOwn - +a.isOwn)
  const web = profiles.find(({ folder }) => basename(folder) === 'web')
  return (
    chosen && {
      folder: chosen.folder,
      isOnlyOne: chosen.hasEvaluator && !web?.hasEvaluator,
      notifyMs: (chosen.settings ?? settingsSchema.parse({})).notify.timeoutMs,
    }
  )
}

/** A config that cannot be read here is left for dsh to judge. */
function readableSettings(path: string): Settings | undefined {
  try {
    return settingsIn(path)
  } catch {
    return undefined
  }
}

/** Checks every profile's config. The settings are the first that are right. */
export function checkConfigs(dshHome: string): { settings: Settings; findings: Finding[] } {
  const valid: Settings[] = []
  const findings = patchFiles(dshHome).flatMap((path) => {
    try {
      const settings = settingsIn(path)
      if (settings === undefined) return []
      valid.push(settings)
      return ok('config', `${path} is valid.`)
    } catch (error) {
      return english(reasonOf(error)).includes('received symbol')
        ? unchecked('config', `${path} computes values with !!js, which only dsh can do.`)
        : problem(
            'config',
            english(reasonOf(error)),
            'Correct it. Until then, dsh runs that profile without Troupe.',
          )
    }
  })
  return { settings: valid[0] ?? settingsSchema.parse({}), findings }
}

function patchFiles(dshHome: string): string[] {
  const profiles = globSync(`profiles/*/${patchName}`, { cwd: dshHome })
    .map((path) => join(dshHome, path))
    .sort()
  const own = profiles.filter((path) => path === resolve(patchName))
  const given = readHostRecords(join(dshHome, 'troupe')).flatMap(({ patchFiles: files }) => files)
  return [...new Set([join(dshHome, patchName), ...own, ...profiles, ...given])].filter((file) =>
    existsSync(file),
  )
}

function settingsIn(path: string): Settings | undefined {
  try {
    const rows = z.array(z.unknown()).parse(
      parse(new TextDecoder().decode(readFileSync(path)), {
        customTags: [jsTag],
        merge: true,
        logLevel: 'error',
      }) ?? [],
    )
    const row = rows
      .flatMap((candidate) => rowSchema.safeParse(candidate).data ?? [])
      .findLast(({ config }) => config !== undefined)
    return row && settingsSchema.parse(row.config)
  } catch (error) {
    throw new TroupeError(
      msg`${path} cannot be used:\n${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
      msg`Correct it. If it computes values with !!js, use \`/troupe check\` in dsh.`,
    )
  }
}
