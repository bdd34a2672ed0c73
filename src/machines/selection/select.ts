// The local context selector. docs/internals/selection.md gives its rules.
export { compose, type Selection } from './compose.ts'
export { piecesOf, type Piece } from './pieces.ts'
export { rank, shortlist, type Context, type Ranking } from './rank.ts'
export { usersWords } from './users-words.ts'
export { instructionKey, standingIn, standingSection, standingShare } from './standing.ts'
