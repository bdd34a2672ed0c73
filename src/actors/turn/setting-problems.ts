// Settings that fit their schema, but could not work in this dsh.
import { joined, msg, type Message } from '../../machines/base/message.ts'
import type { Route } from '../base/ports.ts'
import { InvalidInput, type Problem } from '../base/problems.ts'
import type { TurnSettings } from '../config/turn.ts'

export interface ModelOffer {
  providers: string[]
  routes: (Route & { efforts: string[] })[]
}

export function settingProblems(settings: TurnSettings, { providers, routes }: ModelOffer): Problem[] {
  const { retainTokens, pressureTokens, adaptiveEffort, modelRoutes } = settings
  const efforts = [...new Set(['off', ...routes.flatMap((route) => route.efforts)])]
  const models = [...routes.map(({ model }) => model), ...Object.keys(modelRoutes)]
  const unknownModel = (model: string, keywords: string[]): Message | false =>
    ![...keywords, ...models].includes(model) &&
    msg`dsh lists no model "${model}", and it has no route. Choose another, or give it a model route.`
  const provider = Object.values(modelRoutes).find((one) => !providers.includes(one))

  const found = {
    retainTokens:
      retainTokens >= pressureTokens &&
      msg`The tail (${retainTokens}) must be smaller than the threshold (${pressureTokens}).`,
    adaptiveEffort:
      efforts.length > 1 && !efforts.includes(adaptiveEffort) && msg`Choose one of: ${efforts.join(', ')}.`,
    reviewerModel: unknownModel(settings.reviewerModel, ['same', 'auto']),
    advisorModel: unknownModel(settings.advisorModel, ['off', 'same', 'auto']),
    modelRoutes:
      provider !== undefined &&
      joined([msg`dsh has no provider "${provider}".`, msg`Use one of: ${providers.join(', ')}.`]),
  }
  return Object.entries(found).flatMap(([path, message]) => (message ? [{ path, message }] : []))
}

/** A problem that the config had already does not stand in the way of an edit elsewhere. */
export function requireNoNewProblem(name: string, before: Problem[], after: Problem[]): void {
  const problem = after.find(({ path }) => path === name || !before.some((old) => old.path === path))
  if (problem !== undefined)
    throw new InvalidInput(problem.message, msg`Nothing was changed.`, [{ ...problem, path: name }])
}
