/** Runs, and what research and matches record. */
export const runTables: string = `
  CREATE TABLE runs (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    common_dir TEXT NOT NULL,
    spec TEXT NOT NULL,
    status TEXT NOT NULL,
    ending TEXT,
    activity TEXT NOT NULL DEFAULT '',
    snapshot TEXT NOT NULL,
    chart_version INTEGER NOT NULL,
    request TEXT,
    crashes INTEGER NOT NULL DEFAULT 0,
    active_ms INTEGER NOT NULL DEFAULT 0,
    pruned TEXT,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX runs_by_status ON runs (status);
  CREATE INDEX runs_by_repository ON runs (common_dir);
  CREATE INDEX runs_with_requests ON runs (seq) WHERE request IS NOT NULL;

  CREATE TABLE effects (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    actor TEXT NOT NULL,
    step TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (run_id, actor, step)
  ) STRICT;

  CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX events_by_run ON events (run_id, seq);

  CREATE TABLE processes (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    actor TEXT NOT NULL,
    pid INTEGER NOT NULL,
    birth TEXT,
    PRIMARY KEY (run_id, pid)
  ) STRICT;

  CREATE TABLE agent_sessions (
    id TEXT PRIMARY KEY,
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    actor TEXT NOT NULL,
    cwd TEXT NOT NULL,
    active_ms INTEGER NOT NULL DEFAULT 0,
    requests INTEGER NOT NULL DEFAULT 0,
    input_tokens INTEGER NOT NULL DEFAULT 0,
    cached_tokens INTEGER NOT NULL DEFAULT 0,
    output_tokens INTEGER NOT NULL DEFAULT 0,
    usd REAL
  ) STRICT;
  CREATE INDEX agent_sessions_by_run ON agent_sessions (run_id, actor);

  CREATE TABLE worktrees (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    supplied TEXT,
    PRIMARY KEY (run_id, name)
  ) STRICT;

  CREATE TABLE applies (
    run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    state TEXT NOT NULL,
    result_commit TEXT NOT NULL,
    before_commit TEXT NOT NULL,
    after_commit TEXT NOT NULL
  ) STRICT;

  CREATE TABLE attempt_starts (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    lane INTEGER NOT NULL,
    PRIMARY KEY (run_id, number)
  ) STRICT;

  CREATE TABLE attempts (
    seq INTEGER PRIMARY KEY,
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    metric REAL,
    gain REAL,
    other_metrics TEXT NOT NULL,
    reason TEXT NOT NULL,
    hypothesis TEXT NOT NULL,
    model TEXT,
    parent_commit TEXT,
    candidate_commit TEXT,
    candidate_tree TEXT,
    provider_failed INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    UNIQUE (run_id, number)
  ) STRICT;

  CREATE TABLE measurements (
    seq INTEGER PRIMARY KEY,
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    key TEXT NOT NULL,
    measured_commit TEXT NOT NULL,
    is_screening INTEGER NOT NULL,
    metric REAL,
    sample TEXT NOT NULL,
    UNIQUE (run_id, key)
  ) STRICT;
  CREATE INDEX measurements_by_commit ON measurements (run_id, measured_commit);

  CREATE TABLE guidance (
    seq INTEGER PRIMARY KEY,
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    text TEXT NOT NULL
  ) STRICT;

  CREATE TABLE research_runs (
    run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    baseline_inputs TEXT NOT NULL,
    branch TEXT,
    branch_commit TEXT,
    branch_note TEXT,
    comparison TEXT
  ) STRICT;

  CREATE TABLE submissions (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    contestant TEXT NOT NULL,
    kept_commit TEXT NOT NULL,
    whole_commit TEXT NOT NULL,
    set_aside TEXT NOT NULL,
    left_out TEXT NOT NULL,
    files TEXT NOT NULL,
    PRIMARY KEY (run_id, contestant)
  ) STRICT;

  CREATE TABLE check_results (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    contestant TEXT NOT NULL,
    position INTEGER NOT NULL,
    failure TEXT,
    output TEXT NOT NULL,
    ms INTEGER NOT NULL,
    PRIMARY KEY (run_id, contestant, position)
  ) STRICT;

  CREATE TABLE contestant_ends (
    run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    contestant TEXT NOT NULL,
    status TEXT NOT NULL,
    problem TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (run_id, contestant)
  ) STRICT;
`
