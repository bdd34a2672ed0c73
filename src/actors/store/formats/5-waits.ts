/** What each live run is waiting for, as JSON. */
export const waitColumn: string = `
  ALTER TABLE runs ADD COLUMN waits TEXT NOT NULL DEFAULT '[]';
`
