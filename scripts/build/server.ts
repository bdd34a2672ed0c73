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
  metafile: true,
  banner: {
    js: [
      "import { createRequire as createBundleRequire } from 'node:module'",
      'const require = createBundleRequire(import.meta.url)',
      'const __dirname = import.meta.dirname',
    ].join('\n'),
  },
} satisfies BuildOptions
