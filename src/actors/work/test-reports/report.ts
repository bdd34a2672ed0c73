import { z } from 'zod'

export const testReportSchema = z.object({ ran: z.number() })
export type TestReport = z.infer<typeof testReportSchema>

export function testsRun(report: TestReport): number {
  return report.ran
}

export function missingTests(base: TestReport | null, theirs: TestReport | null): string | null {
  const ran = theirs ? testsRun(theirs) : 0
  if (!base || ran >= testsRun(base)) return null
  return `exited with status 0, but ran ${ran} of the base's ${testsRun(base)} tests`
}
