// The package's types. They cannot be the compiler's own, which would import the libraries that are bundled.
import { compile, type JSONSchema } from 'json-schema-to-typescript'
import * as z from 'zod'
import { settingsSchema } from '../../src/actors/config/settings.ts'

export async function declarations(): Promise<string> {
  // Every section may be left out, which the JSON Schema of a preprocessed field does not say.
  const schema = { ...z.toJSONSchema(settingsSchema, { io: 'input', target: 'draft-7' }), required: [] }
  const config = await compile(schema as JSONSchema, 'Config', {
    bannerComment: '',
    ignoreMinAndMaxItems: true,
  })
  return `import type { Context, Plugin } from '@deepseek-ai/cordis'

/** The \`config\` of Troupe's row in cordis.patch.yml. */
${config}
/** Checks a config and fills in its defaults. \`parse\` throws if the config is not valid. */
export declare const Config: NonNullable<Plugin.Base<Config>['Config']> & {
  parse(config: unknown): Record<keyof Config, object>
}

export declare const name: 'troupe'

/** The services that must exist before the plugin starts. */
export declare const inject: string[]

/** Start it with \`ctx.plugin\`, which first passes the config through \`Config\`. */
export declare function apply(ctx: Context, config?: Config): void
`
}
