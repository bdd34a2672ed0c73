/** A turn's snapshot outlasts it, for a review on demand. */
export const reviewColumn: string = `
  ALTER TABLE tasks ADD COLUMN is_base_spent INTEGER NOT NULL DEFAULT 0;
`
