const special = /[!#$&()*,:;<=>?@[\]^`{|}~]/.source
/** A colon between a letter and another special character is left alone, like that of a drive. */
const needsBackslash = new RegExp(`(?!(?<=[A-Za-z]):${special})${special}`, 'g')

/** Writes a word so that a shell reads it back unchanged. */
export function quote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word
  if (!word.includes("'"))
    return word === '' || /[\s"\\]/.test(word) ? `'${word}'` : word.replace(needsBackslash, '\\$&')
  // Inside double quotes, an interactive shell would expand `!` from its history.
  if (word.includes('!')) return `'${word.split("'").join(`'"'"'`)}'`
  return `"${word.replace(/["$\\`]/g, '\\$&')}"`
}
