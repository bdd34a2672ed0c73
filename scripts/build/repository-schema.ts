import * as z from 'zod'
import { repositoryConfigSchema } from '../../src/actors/config/repository-config.ts'

/** The JSON Schema of troupe.yml, for editors. */
export function repositorySchema(): string {
  const schema = z.toJSONSchema(repositoryConfigSchema, {
    io: 'input',
    target: 'draft-7',
    override({ jsonSchema, path }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
      if (path.at(-1) === 'sandbox') jsonSchema.not = { const: false }
    },
  })
  return `${JSON.stringify({ title: 'troupe.yml', ...schema }, null, 2)}\n`
}
