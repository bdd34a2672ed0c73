// The options that several kinds of run have.
import { Option, type Command } from 'commander'
import { parseArguments } from '../../actors/base/validate.ts'
import { capsSchema, type Caps } from '../../actors/config/evaluator.ts'
import type { Budgets } from '../../actors/config/limits.ts'
import { amount, modelChoice, wholeNumber } from './option-values.ts'

export interface BudgetOptions {
  maxUsd?: number
  maxTokens?: number
  maxMinutes?: number
}

export function addBudgetOptions(verb: Command): Command {
  return verb
    .option('--max-usd <total>', 'a budget for the whole run', amount)
    .option('--max-tokens <total>', 'the same, in tokens', wholeNumber)
    .option('--max-minutes <total>', 'the same, in time', amount)
}

export function budgetsOf({ maxUsd, maxTokens, maxMinutes }: BudgetOptions): Budgets {
  return { max_usd: maxUsd, max_tokens: maxTokens, max_minutes: maxMinutes }
}

export interface CapOptions {
  maxConfirmRuns?: number
  maxConfirmMinutes?: number
}

export function addCapOptions(verb: Command): Command {
  return verb
    .option('--max-confirm-runs <count>', 'the most runs that one comparison may take', wholeNumber)
    .option('--max-confirm-minutes <minutes>', 'the same, in time', amount)
}

/** Undefined if none is given. */
export function capsOf({ maxConfirmRuns, maxConfirmMinutes }: CapOptions): Caps | undefined {
  if ((maxConfirmRuns ?? maxConfirmMinutes) === undefined) return undefined
  const maxConfirmMs = maxConfirmMinutes && Math.ceil(maxConfirmMinutes * 60_000)
  return parseArguments(capsSchema, { maxConfirmRuns, maxConfirmMs }, 'the command')
}

export interface ModelOptions {
  model?: string[]
  effort?: string
}

export const effortOption = (): Option =>
  new Option('--effort <level>', 'the thinking effort of each --model')

export function modelsOf(verb: Command, { model, effort }: ModelOptions): object[] | undefined {
  if (model === undefined && effort !== undefined) verb.error('error: --effort needs --model')
  return model?.map((word) => ({ ...modelChoice(word), effort }))
}
