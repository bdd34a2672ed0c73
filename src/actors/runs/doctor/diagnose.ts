import { join } from 'node:path'
import { priceOf } from '../../../machines/base/prices.ts'
import { gitSettingsOf } from '../../config/limits.ts'
import type { Settings } from '../../config/settings.ts'
import type { ProcessTable } from '../../process/process-table.ts'
import { systemProcessTable } from '../../process/system-table.ts'
import type { GitSettings } from '../../workspace/git.ts'
import { requireGit } from '../../workspace/repository.ts'
import { checkDisk, checkRunners } from './cluster.ts'
import { checkDatabase, knownRuns } from './database.ts'
import { checked, ok, problem, unchecked, type Finding } from './finding.ts'
import type { HostRecord } from './host-record.ts'
import { findLeftovers } from './leftovers.ts'

export interface Installation {
  dataPath: string
  cwd: string
  settings: Settings
  hosts: HostRecord[]
  /** The caller's own findings, to include in the diagnosis. */
  findings?: Finding[]
  processTable?: ProcessTable | null
}

export interface Diagnosis {
  isHealthy: boolean
  platform: string
  hosts: HostRecord[]
  findings: Finding[]
}

/** Changes nothing, and works even if dsh, git or the database is broken. */
export async function diagnose(installation: Installation): Promise<Diagnosis> {
  const { dataPath, cwd, settings, hosts, processTable = systemProcessTable() } = installation
  const database = join(dataPath, 'troupe.db')
  const git = gitSettingsOf(settings.research)
  const gits = new Map([git, gitSettingsOf(settings.arena)].map((one) => [one.executable, one]))
  const findings = [
    ...hostFindings(hosts),
    ...(installation.findings ?? []),
    ...hosts.flatMap((host) => checkPrice(host, settings)),
    ...(await Promise.all([...gits.values()].map(checkGit))).flat(),
    ...(await checkRunners(settings)),
    ...checkDisk(dataPath),
    checkDatabase(database),
    ...(await findLeftovers({ dataPath, cwd, git, processTable, runs: () => knownRuns(database) })),
  ]
  return {
    isHealthy: findings.every(({ status }) => status !== 'problem'),
    platform: `${process.platform} ${process.arch}`,
    hosts,
    findings,
  }
}

function hostFindings(hosts: HostRecord[]): Finding[] {
  if (hosts.length === 0)
    return [unchecked('host', 'No dsh has loaded Troupe in this home yet. Start one, and ask again.')]
  return hosts.flatMap(({ profile, features }) =>
    features.flatMap(({ why, remedy }) =>
      remedy === null ? [] : problem('host', `${profile}: ${why}`, remedy),
    ),
  )
}

function checkPrice({ profile, defaultModel: route }: HostRecord, { prices }: Settings): Finding[] {
  if (route === undefined || priceOf(route, prices, route.price) !== null) return []
  const name = `${route.provider}/${route.model}`
  return [
    problem(
      'prices',
      `${profile}: The default model ${name} has no known price, so its cost is not shown and cannot be capped in dollars.`,
      `Add it under prices in Troupe's config, in dollars per million tokens: "${name}": { input: 0.5, output: 2 }. A free model takes zeros.`,
    ),
  ]
}

function checkGit(git: GitSettings): Promise<Finding[]> {
  return checked('git', async () => [ok('git', `"${git.executable}" is ${await requireGit(git)}.`)])
}
