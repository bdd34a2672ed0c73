/** A turn's snapshot outlasts it, for a review on demand, and a review's defects outlast their task. */
export const reviewColumns: string = `
  ALTER TABLE tasks ADD COLUMN is_base_spent INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE tasks ADD COLUMN asked_requests INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN defects TEXT NOT NULL DEFAULT '[]';
`
