/** Stored verdicts, and the final runs that they rest on. Earlier results of checks become round 0. */
export const verdictTables: string = `
  CREATE TABLE verdicts (
    run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    verdict TEXT NOT NULL
  ) STRICT;

  ALTER TABLE measurements ADD COLUMN is_final INTEGER NOT NULL DEFAULT 0;

  ALTER TABLE check_results RENAME TO earlier_check_results;
  CREATE TABLE check_results (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    contestant TEXT NOT NULL,
    round INTEGER NOT NULL,
    position INTEGER NOT NULL,
    failure TEXT,
    output TEXT NOT NULL,
    ms INTEGER NOT NULL,
    tests TEXT,
    PRIMARY KEY (run_id, contestant, round, position)
  ) STRICT;
  INSERT INTO check_results
    SELECT run_id, contestant, 0, position, failure, output, ms, NULL FROM earlier_check_results;
  DROP TABLE earlier_check_results;
`
