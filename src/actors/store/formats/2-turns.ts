/** The root turn: tasks, lessons and the archive. */
export const turnTables: string = `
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
`
