// Bundles the plugin and the CLI with all their libraries. A package with no dependencies installs
// without a build step, which `dsh plugin add` would refuse to run for better-sqlite3.
import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { build } from 'esbuild'
import { declarations } from './declarations.ts'
import { serverBundle } from './server.ts'

process.chdir(join(import.meta.dirname, '..', '..'))
await Promise.all(['lib', 'prebuilds'].map((folder) => rm(folder, { recursive: true, force: true })))

const { metafile } = await build(serverBundle)

// dsh loads the page's half as one classic script, and lends it React.
const client = await build({
  entryPoints: { client: 'src/ui/main.tsx' },
  outdir: 'lib',
  bundle: true,
  minify: true,
  charset: 'utf8',
  format: 'cjs',
  platform: 'browser',
  target: 'es2022',
  external: ['react', 'react/jsx-runtime'],
  loader: { '.css': 'text' },
  define: { 'process.env.NODE_ENV': '"production"' },
  metafile: true,
  banner: {
    js: 'window.__ModuleLoader__.load({id:"dsh-troupe",factory(require){const module={exports:{}},exports=module.exports;',
  },
  footer: { js: 'return module.exports}})' },
})

await writeFile('lib/index.d.ts', await declarations())

// better-sqlite3 looks for its binaries in ../prebuilds.
await cp('node_modules/better-sqlite3/prebuilds', 'prebuilds', { recursive: true, dereference: true })
await writeFile(
  'lib/THIRD_PARTY_LICENSES.txt',
  await licensesOf(Object.keys({ ...metafile.inputs, ...client.metafile.inputs })),
)

async function licensesOf(inputs: string[]): Promise<string> {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []))
  const notices = [...folders].sort().map(async (folder) => {
    const manifest = await readFile(join(folder, 'package.json'), 'utf8')
    const { name, version, license } = JSON.parse(manifest) as Record<string, string>
    const file = (await readdir(folder)).find((entry) => /^licen[cs]e/i.test(entry))
    return `${name} ${version} (${license})\n\n${file ? await readFile(join(folder, file), 'utf8') : ''}`
  })
  return (await Promise.all(notices)).join('\n\n')
}
