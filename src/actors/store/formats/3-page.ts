/** What the web page needs: changed settings and timelines. */
export const pageTables: string = `
  CREATE TABLE overrides (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE transitions (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    run_id TEXT REFERENCES runs (id) ON DELETE CASCADE,
    task_id TEXT REFERENCES tasks (id) ON DELETE CASCADE,
    actor TEXT NOT NULL,
    chart TEXT NOT NULL,
    event TEXT NOT NULL,
    value TEXT NOT NULL,
    at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX transitions_by_run ON transitions (run_id, seq);
  CREATE INDEX transitions_by_task ON transitions (task_id, seq);
`
