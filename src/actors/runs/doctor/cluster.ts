import { existsSync, statfsSync } from 'node:fs'
import type { Settings } from '../../config/settings.ts'
import { environmentWithoutSecrets } from '../../process/environment.ts'
import { Slurm } from '../../work/slurm/client.ts'
import { checked, ok, problem, type Finding } from './finding.ts'

/** By the number that Linux's statfs gives. */
const networkFileSystems = new Map([
  [0x6969, 'NFS'],
  [0xff534d42, 'CIFS'],
  [0xfe534d42, 'SMB'],
  [0x0bd00bd0, 'Lustre'],
  [0x47504653, 'GPFS'],
  [0x00c36400, 'CephFS'],
  [0x19830326, 'BeeGFS'],
])

/** SQLite's write-ahead log needs shared memory, which a network file system cannot give. */
export function checkDisk(
  dataPath: string,
  typeOf = (path: string): number => statfsSync(path).type,
): Finding[] {
  const name = existsSync(dataPath) ? networkFileSystems.get(typeOf(dataPath)) : undefined
  const remedy = `Stop dsh, move that folder to a local disk, and leave a symbolic link to it in its place. For Slurm, set runner.directory to a folder that the nodes share.`
  return name === undefined
    ? []
    : [problem('database', `${dataPath} is on ${name}, and the database needs a local disk.`, remedy)]
}

/** Asks Slurm whether it would take each runner's jobs. It submits none. */
export async function checkRunners({ research, arena }: Settings): Promise<Finding[]> {
  const users = [
    ...research.evaluatorRegistrations.map(({ id, runner }) => ({ name: `the evaluator "${id}"`, runner })),
    { name: "the arena's checks", runner: arena.runner },
  ]
  const findings: Finding[] = []
  for (const { name, runner } of users) {
    if (runner?.kind !== 'slurm') continue
    const found = await checked('slurm', async () => {
      await new Slurm(environmentWithoutSecrets()).requireAccepted(runner.options)
      return [ok('slurm', 'Slurm would accept its jobs.')]
    })
    findings.push(...found.map((finding) => ({ ...finding, text: `For ${name}: ${finding.text}` })))
  }
  return findings
}
