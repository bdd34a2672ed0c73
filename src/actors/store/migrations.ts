/** Entry n takes the database from version n to n + 1. A released entry never changes. */
export const migrations: readonly string[] = [
  `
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
  `,
  `
  CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    dial TEXT,
    updated_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE tasks (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    workspace TEXT NOT NULL,
    request TEXT NOT NULL,
    turns INTEGER NOT NULL DEFAULT 0,
    is_open INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'recovering',
    ending TEXT,
    snapshot TEXT,
    chart_version INTEGER NOT NULL DEFAULT 0,
    base_tree TEXT,
    jev_stopped TEXT,
    created_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX tasks_by_session ON tasks (session_id, seq);

  CREATE TABLE task_facts (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    fact TEXT NOT NULL
  ) STRICT;
  CREATE INDEX task_facts_by_task ON task_facts (task_id, seq);

  CREATE TABLE task_records (
    seq INTEGER PRIMARY KEY,
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    record TEXT NOT NULL
  ) STRICT;
  CREATE INDEX task_records_by_task ON task_records (task_id, seq);

  CREATE TABLE task_replies (
    message_id TEXT PRIMARY KEY,
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE
  ) STRICT;
  CREATE INDEX task_replies_by_task ON task_replies (task_id);

  CREATE TABLE task_spend (
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    role TEXT NOT NULL,
    model TEXT NOT NULL,
    requests INTEGER NOT NULL,
    input_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    usd REAL,
    PRIMARY KEY (task_id, role, model)
  ) STRICT;

  CREATE TABLE task_originals (
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    path TEXT NOT NULL,
    digest TEXT NOT NULL,
    text TEXT,
    PRIMARY KEY (task_id, path)
  ) STRICT;

  CREATE TABLE delegations (
    id INTEGER PRIMARY KEY,
    task_id TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    call_id TEXT,
    prompt TEXT NOT NULL,
    route TEXT,
    child_id TEXT UNIQUE
  ) STRICT;
  CREATE INDEX delegations_by_task ON delegations (task_id);

  CREATE TABLE lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace TEXT NOT NULL,
    model TEXT NOT NULL,
    role TEXT NOT NULL,
    session_id TEXT NOT NULL,
    source TEXT NOT NULL,
    quality REAL,
    why TEXT NOT NULL,
    state TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    UNIQUE (source, model, role)
  ) STRICT;
  CREATE INDEX lessons_by_workspace ON lessons (workspace);

  CREATE TABLE archived_steps (
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    id INTEGER NOT NULL,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    chars INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (session_id, id),
    UNIQUE (session_id, key)
  ) STRICT;

  CREATE TABLE checkpoints (
    key TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    last_step_id INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX checkpoints_by_session ON checkpoints (session_id);

  CREATE TABLE archived_pieces (
    seq INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    step_id INTEGER NOT NULL,
    id TEXT NOT NULL,
    source TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX archived_pieces_by_step ON archived_pieces (session_id, step_id);

  CREATE VIRTUAL TABLE archive_index USING fts5 (
    source, text, content = archived_pieces, content_rowid = seq, tokenize = trigram
  );
  CREATE TRIGGER index_piece AFTER INSERT ON archived_pieces BEGIN
    INSERT INTO archive_index (rowid, source, text) VALUES (new.seq, new.source, new.text);
  END;
  CREATE TRIGGER unindex_piece AFTER DELETE ON archived_pieces BEGIN
    INSERT INTO archive_index (archive_index, rowid, source, text)
    VALUES ('delete', old.seq, old.source, old.text);
  END;
  `,
  `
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
  `,
]
