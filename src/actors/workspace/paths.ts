// Paths here are relative to a repository's root and use forward slashes, as git's do.
import picomatch from 'picomatch'
import { ownBuildFolder } from './build-folders.ts'

export type PathTest = (path: string) => boolean

/** The path itself, then each folder above it. */
export function withAncestors(path: string): string[] {
  const parts = path.split('/')
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('/'))
}

export function within(paths: Iterable<string>): PathTest {
  const roots = new Set(paths)
  return (path) => roots.has('.') || withAncestors(path).some((part) => roots.has(part))
}

/** A glob that matches a folder covers what is in it. A glob that starts with `!` takes paths out again. */
export function matching(globs: readonly string[]): PathTest {
  const covering = (patterns: string[]): PathTest => {
    const isNamed = within(patterns)
    // Brackets are also matched literally, for folders such as Next.js's `(auth)` and `[...slug]`.
    const literal = patterns.map((glob) => glob.replaceAll(/(?<!\\)[()[\]]/g, '\\$&'))
    const isMatch = picomatch([...new Set([...patterns, ...literal])], { dot: true })
    return (path) => isNamed(path) || withAncestors(path).some((part) => isMatch(part))
  }
  const isIncluded = covering(globs.filter((glob) => !glob.startsWith('!')))
  const isExcluded = covering(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)))
  return (path) => isIncluded(path) && !isExcluded(path)
}

/** The folder that a glob starts in. */
export function baseOf(glob: string): string {
  return picomatch.scan(glob).base
}

export const isNamedLikeSecret: PathTest = picomatch(
  [
    '**/{.env,.env.*,*.env,.envrc,.netrc,.npmrc,.pypirc,.pgpass,.git-credentials}',
    '**/*.{pem,key,p12,pfx,jks,keystore,kdbx,tfvars,tfstate}',
    '**/id_{rsa,dsa,ecdsa,ed25519}',
    '**/{credentials,.credentials,secrets,.secrets,service-account*}.{json,yaml,yml,toml,ini}',
    '**/{.ssh,.aws,.gnupg}/**',
  ],
  { dot: true, nocase: true, ignore: ['**/.env.{example,sample,template}'] },
)

/**
 * Caches and other files that tools leave behind. They are skipped even if the repository does not ignore
 * them.
 */
export const isToolArtifact: PathTest = matching([
  '**/{__pycache__,.pytest_cache,.mypy_cache,.ruff_cache,.hypothesis,.DS_Store}',
  '**/*.pyc',
  ownBuildFolder,
])
