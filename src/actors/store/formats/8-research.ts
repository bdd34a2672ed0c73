/** What each attempt started from and left out, measurements on a hold-out, and the proposers' notes. */
export const researchTables: string = `
  ALTER TABLE attempts ADD COLUMN parent_number INTEGER;
  ALTER TABLE attempts ADD COLUMN diffstat TEXT;
  ALTER TABLE attempts ADD COLUMN left_out TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE attempts ADD COLUMN kept_by_hand INTEGER NOT NULL DEFAULT 0;
  UPDATE attempts SET parent_number = (
    SELECT number FROM attempts AS earlier WHERE earlier.run_id = attempts.run_id
      AND earlier.candidate_commit = attempts.parent_commit AND earlier.outcome = 'kept'
  );

  ALTER TABLE measurements ADD COLUMN is_holdout INTEGER NOT NULL DEFAULT 0;

  CREATE TABLE proposer_notes (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    earlier_run TEXT,
    PRIMARY KEY (run_id, number)
  ) STRICT;
`
