/**
 * Each message's code and values, as JSON beside its English text. Also what the page needs to tell the truth:
 * which tool call started a run, which runs only try an evaluator, and a context's size between turns.
 */
export const messageColumns: string = `
  ALTER TABLE events ADD COLUMN coded TEXT;
  ALTER TABLE attempts ADD COLUMN coded TEXT;
  ALTER TABLE check_results ADD COLUMN coded TEXT;
  ALTER TABLE contestant_ends ADD COLUMN coded TEXT;
  ALTER TABLE research_runs ADD COLUMN coded TEXT;
  ALTER TABLE lessons ADD COLUMN coded TEXT;

  ALTER TABLE runs ADD COLUMN tool_call TEXT;
  ALTER TABLE runs ADD COLUMN is_trial INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX runs_by_tool_call ON runs (tool_call) WHERE tool_call IS NOT NULL;

  ALTER TABLE sessions ADD COLUMN tokens INTEGER;
`
