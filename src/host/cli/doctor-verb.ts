import type { Command } from 'commander'
import { diagnose } from '../../actors/runs/doctor/diagnose.ts'
import { diagnosisText } from '../render/diagnosis.ts'
import { json } from '../render/format.ts'
import { ReportedFailure, type Terminal } from './terminal.ts'

export function addDoctorVerb(root: Command, { installation, print }: Terminal): void {
  root
    .command('doctor')
    .description('check dsh, git and the database, and look for leftovers')
    .option('--json', 'print JSON')
    .action(async (options: { json?: true }) => {
      const diagnosis = await diagnose(await installation())
      print(options.json ? json(diagnosis) : diagnosisText(diagnosis))
      if (!diagnosis.isHealthy) throw new ReportedFailure()
    })
}
