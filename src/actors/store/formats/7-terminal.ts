/** Runs that the CLI asks for, what people have approved in each repository, branches for review, and notices. */
export const terminalTables: string = `
  CREATE TABLE start_requests (
    run_id TEXT PRIMARY KEY,
    body TEXT NOT NULL,
    refusal TEXT
  ) STRICT;

  CREATE TABLE trusted_files (
    root TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    approval TEXT NOT NULL
  ) STRICT;

  CREATE TABLE draft_evaluators (
    root TEXT NOT NULL,
    id TEXT NOT NULL,
    draft TEXT NOT NULL,
    approval TEXT,
    PRIMARY KEY (root, id)
  ) STRICT;

  CREATE TABLE review_branches (
    run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    base TEXT NOT NULL,
    tip TEXT NOT NULL,
    result TEXT NOT NULL
  ) STRICT;

  CREATE TABLE due_notices (
    run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    serial INTEGER NOT NULL
  ) STRICT;
`
