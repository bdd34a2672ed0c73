import { plain } from '../../actors/base/text.ts'
import type { Diagnosis } from '../../actors/runs/doctor/diagnose.ts'
import type { Finding } from '../../actors/runs/doctor/finding.ts'
import type { HostRecord } from '../../actors/runs/doctor/host-record.ts'
import { count } from '../../machines/base/amounts.ts'
import { shortTime, table } from './format.ts'

export function diagnosisText({ platform, hosts, findings }: Diagnosis): string {
  const problems = findings.filter(({ status }) => status === 'problem').length
  return [
    ...hosts.map((host) => hostText(host, platform)),
    findings.map(findingText).join('\n'),
    problems === 0 ? 'No problems were found.' : `Found ${count(problems, 'problem')}.`,
  ].join('\n\n')
}

function hostText({ version, profile, node, seenAt, features }: HostRecord, platform: string): string {
  const rows = features.map(({ name, isOn, why }) => [name, isOn ? 'on' : 'off', why])
  return [
    `dsh ${version ?? '(version unknown)'}, ${profile} profile, Node ${node}, ${platform}, as of ${shortTime(seenAt)}`,
    table(['Feature', 'State', 'Why'], rows),
  ].join('\n')
}

function findingText({ topic, status, text, remedy }: Finding): string {
  const lines = `${text}${remedy === null ? '' : `\nRemedy: ${remedy}`}`
  return `${status.padEnd(11)}${topic.padEnd(11)}${plain(lines).replaceAll('\n', `\n${' '.repeat(22)}`)}`
}
