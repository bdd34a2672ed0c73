import {
  compareScenario,
  featureScenario,
  gatedScenario,
  holdoutScenario,
  matchScenario,
  noisyScenario,
  researchScenario,
} from './run-scenarios.ts'
import type { Scenario, ScenarioName } from './scenario.ts'
import { turnScenario } from './turn-scenario.ts'

export const scenarios: Record<ScenarioName, Scenario> = {
  research: researchScenario,
  noisy: noisyScenario,
  gated: gatedScenario,
  holdout: holdoutScenario,
  match: matchScenario,
  feature: featureScenario,
  compare: compareScenario,
  turn: turnScenario,
}
