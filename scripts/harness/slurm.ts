// A real Slurm that can reach nothing but itself. Its commands enter its network through wrappers.
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { execa, execaSync } from 'execa'

export interface Cluster {
  folder: string
  /** What a process needs to use it. */
  env: { PATH: string; SLURM_CONF: string }
  run: (program: string, ...args: string[]) => Promise<string>
  stop: () => Promise<void>
}

const programs = ['sbatch', 'squeue', 'scancel', 'sinfo', 'scontrol']
const namespaces = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc']

/** Installs Slurm if it can. Returns why there can be no cluster here, if there cannot. */
export function prepareSlurm(): string | undefined {
  if (process.platform !== 'linux' || process.getuid?.() !== 0) return 'it needs Linux and root'
  const isInstalled = (): boolean => existsSync('/usr/sbin/slurmctld') && existsSync('/usr/sbin/slurmd')
  const install =
    'apt-get update -q && apt-get install -y -q --no-install-recommends slurmctld slurmd slurm-client munge iproute2'
  if (!isInstalled())
    execaSync('sh', ['-c', install], { env: { DEBIAN_FRONTEND: 'noninteractive' }, reject: false })
  if (!isInstalled()) return 'apt could not install it'
  return execaSync('unshare', [...namespaces, 'true'], { reject: false }).failed
    ? 'it needs its own namespaces'
    : undefined
}

export async function startCluster(): Promise<Cluster> {
  const folder = mkdtempSync(join(tmpdir(), 'slurm-'))
  const script = join(import.meta.dirname, 'slurm-cluster.sh')
  const cluster = execa('unshare', [...namespaces, 'sh', script, folder], {
    env: { PATH: `/usr/sbin:/sbin:${process.env.PATH}` },
  })
  await Promise.race([once(cluster.stdout, 'data'), cluster])

  mkdirSync(join(folder, 'bin'))
  for (const program of programs) {
    const wrapper = `#!/bin/sh\nexec nsenter --net=/proc/${cluster.pid}/ns/net /usr/bin/${program} "$@"\n`
    writeFileSync(join(folder, 'bin', program), wrapper, { mode: 0o755 })
  }
  const env = {
    PATH: join(folder, 'bin') + delimiter + process.env.PATH,
    SLURM_CONF: join(folder, 'slurm.conf'),
  }
  return {
    folder,
    env,
    run: async (program, ...args) => (await execa(join(folder, 'bin', program), args, { env })).stdout,
    async stop() {
      cluster.stdin.end()
      await cluster
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
