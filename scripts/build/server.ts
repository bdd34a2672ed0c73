import type { BuildOptions } from 'esbuild'

/** The plugin and the CLI. What is imported with `import()` goes into chunks that a boot does not read. */
export const serverBundle = {
  entryPoints: { index: 'src/host/plugin.ts', cli: 'src/host/cli/main.ts' },
  outdir: 'lib',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node22',
  external: ['@deepseek-ai/*'],
  // Less to parse at each boot. Names are kept, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  // Every copy of zod shares this object, dsh's too. Troupe's has its own, and compiles no parser for one use.
  define: { 'globalThis.__zod_globalConfig': JSON.stringify({ jitless: true }) },
  metafile: true,
  banner: {
    js: [
      "import { createRequire as createBundleRequire } from 'node:module'",
      'const require = createBundleRequire(import.meta.url)',
      'const __dirname = import.meta.dirname',
    ].join('\n'),
  },
} satisfies BuildOptions
