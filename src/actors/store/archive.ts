import type { Piece } from '../../machines/selection/select.ts'
import type { Step } from '../../machines/session/step.ts'
import type { Database } from './database.ts'

const pieceColumns = 'p.id, p.step_id AS stepId, p.source, p.text'

/**
 * The full-text index uses trigrams, to match Chinese and parts of identifiers. It cannot find shorter words.
 */
const shortestIndexed = 3

/** Every step that a replacement has taken out of a session's context, whole and in pieces. */
export class Archive {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  add(sessionId: string, key: string, step: Step, pieces: Piece[]): void {
    const json = JSON.stringify(step)
    this.#db.run(
      'INSERT INTO archived_steps VALUES (?, ?, ?, ?, ?, ?)',
      sessionId,
      step.id,
      key,
      step.kind,
      json.length,
      json,
    )
    for (const { id, source, text } of pieces)
      this.#db.run(
        'INSERT INTO archived_pieces VALUES (NULL, ?, ?, ?, ?, ?)',
        sessionId,
        step.id,
        id,
        source,
        text,
      )
  }

  /** Records that the checkpoint, the message left by a compaction, replaces every step archived so far. */
  addCheckpoint(sessionId: string, key: string): void {
    this.#db.run('INSERT OR IGNORE INTO checkpoints VALUES (?, ?, ?)', key, sessionId, this.lastId(sessionId))
  }

  /** The session whose compaction left the checkpoint. */
  ownerOf(key: string): string | undefined {
    return this.#db.get<{ id: string }>('SELECT session_id AS id FROM checkpoints WHERE key = ?', key)?.id
  }

  /** Copies the steps that a checkpoint replaced into a forked session's empty archive, with the same ids. */
  copyBehind(key: string, sessionId: string): void {
    this.#db.run(
      `INSERT INTO archived_steps SELECT ?, s.id, s.key, s.kind, s.chars, s.step
       FROM checkpoints c JOIN archived_steps s USING (session_id) WHERE c.key = ? AND s.id <= c.last_step_id`,
      sessionId,
      key,
    )
    this.#db.run(
      `INSERT INTO archived_pieces SELECT NULL, ?, p.step_id, p.id, p.source, p.text
       FROM checkpoints c JOIN archived_pieces p USING (session_id)
       WHERE c.key = ? AND p.step_id <= c.last_step_id ORDER BY p.seq`,
      sessionId,
      key,
    )
  }

  has(sessionId: string, key: string): boolean {
    return (
      this.#db.get('SELECT 1 FROM archived_steps WHERE session_id = ? AND key = ?', sessionId, key) !==
      undefined
    )
  }

  /** Zero if nothing is archived. */
  lastId(sessionId: string): number {
    return (
      this.#db.get<{ id: number | null }>(
        'SELECT max(id) AS id FROM archived_steps WHERE session_id = ?',
        sessionId,
      )?.id ?? 0
    )
  }

  /** The user's messages, the instructions, and the newest other steps that fit in `chars` characters. Oldest first. */
  steps(sessionId: string, chars: number): Step[] {
    const sql = `SELECT step FROM archived_steps JOIN (
        SELECT id, sum(chars) OVER (ORDER BY id DESC) AS since FROM archived_steps WHERE session_id = ?
      ) USING (id) WHERE session_id = ? AND (kind IN ('user', 'instruction') OR since <= ?) ORDER BY id`
    return this.#db
      .all<{ step: string }>(sql, sessionId, sessionId, chars)
      .map(({ step }) => JSON.parse(step) as Step)
  }

  step(sessionId: string, id: number): Step | undefined {
    const sql = 'SELECT step FROM archived_steps WHERE session_id = ? AND id = ?'
    const row = this.#db.get<{ step: string }>(sql, sessionId, id)
    return row && (JSON.parse(row.step) as Step)
  }

  pieces(sessionId: string, firstStep: number, lastStep: number, most: number): Piece[] {
    return this.#db.all(
      `SELECT ${pieceColumns} FROM archived_pieces p WHERE session_id = ? AND step_id BETWEEN ? AND ?
       ORDER BY step_id, seq LIMIT ?`,
      sessionId,
      firstStep,
      lastStep,
      most,
    )
  }

  /** Pieces that hold the whole query, newest first, and then those that best match its words. */
  search(sessionId: string, query: string, most: number): Piece[] {
    const exact = this.#db.all<Piece>(
      `SELECT ${pieceColumns} FROM archived_pieces p WHERE session_id = ? AND instr(source || char(10) || text, ?) > 0 ORDER BY seq DESC LIMIT ?`,
      sessionId,
      query,
      most,
    )
    const words = query.split(/[\s"]+/).filter((word) => word.length >= shortestIndexed)
    if (words.length === 0) return exact
    const near = this.#db.all<Piece>(
      `SELECT ${pieceColumns} FROM archive_index JOIN archived_pieces p ON p.seq = archive_index.rowid
       WHERE archive_index MATCH ? AND p.session_id = ? ORDER BY rank, p.seq DESC LIMIT ?`,
      words.map((word) => `"${word}"`).join(' OR '),
      sessionId,
      most,
    )
    return [...new Map([...exact, ...near].map((piece) => [piece.id, piece])).values()].slice(0, most)
  }
}
