/** The dictionary's words within `limit` edits of `word`, nearest first, and then in alphabetical order. */
export function suggest(word, dictionary, limit) {
  const matches = []
  for (const entry of dictionary) {
    const distance = editDistance(word, entry)
    if (distance <= limit) matches.push({ entry, distance })
  }
  matches.sort((a, b) => a.distance - b.distance || (a.entry < b.entry ? -1 : 1))
  return matches.map(({ entry }) => entry)
}

function editDistance(from, to) {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column)
  for (let line = 1; line <= from.length; line++) {
    const row = [line]
    for (let column = 1; column <= to.length; column++) {
      const change = above[column - 1] + (from[line - 1] === to[column - 1] ? 0 : 1)
      row[column] = Math.min(change, above[column] + 1, row[column - 1] + 1)
    }
    above = row
  }
  return above[to.length]
}
