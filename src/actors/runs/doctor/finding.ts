import { english } from '../../../machines/base/message.ts'
import { reasonOf, TroupeError } from '../../base/errors.ts'

export interface Finding {
  topic:
    | 'host'
    | 'config'
    | 'prices'
    | 'git'
    | 'slurm'
    | 'database'
    | 'worktrees'
    | 'scratch'
    | 'logs'
    | 'refs'
    | 'processes'
  status: 'ok' | 'problem' | 'unchecked'
  text: string
  /** Never null if the status is `problem`. */
  remedy: string | null
}

type Topic = Finding['topic']

export const ok = (topic: Topic, text: string): Finding => ({ topic, status: 'ok', text, remedy: null })

export function unchecked(topic: Topic, text: string): Finding {
  return { topic, status: 'unchecked', text, remedy: null }
}

export function problem(topic: Topic, text: string, remedy: string): Finding {
  return { topic, status: 'problem', text, remedy }
}

/** Turns a check's error into a finding, so that the other checks still run. */
export async function checked(topic: Topic, check: () => Promise<Finding[]> | Finding[]): Promise<Finding[]> {
  try {
    return await check()
  } catch (error) {
    const remedy =
      error instanceof TroupeError ? english(error.remedy) : 'Correct that, and run the doctor again.'
    return [problem(topic, english(reasonOf(error)), remedy)]
  }
}
