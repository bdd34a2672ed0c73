import * as z from 'zod'

type Fields = Record<string, unknown>

/**
 * A released format keeps its keys, whatever the code calls them. `storedKeys` gives the stored key of each
 * field that differs. Parsing gives the code's names, and `z.encode` gives the stored ones.
 */
export function withStoredKeys<Value extends object>(
  schema: z.ZodType<Value>,
  storedKeys: { [Key in keyof Value]?: string },
): z.ZodType<Value> {
  const toStored = new Map<string, string>(Object.entries(storedKeys as Record<string, string>))
  const fromStored = new Map([...toStored].map(([name, key]) => [key, name]))
  return z.codec(z.record(z.string(), z.unknown()), schema, {
    decode: (fields) => renamed(fields, fromStored),
    encode: (fields) => renamed(fields as Fields, toStored),
  })
}

function renamed(fields: Fields, names: Map<string, string>): Fields {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [names.get(name) ?? name, value]))
}
