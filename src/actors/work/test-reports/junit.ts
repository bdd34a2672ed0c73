import { XMLParser } from 'fast-xml-parser'
import * as z from 'zod'
import { sortFileEntries } from './node-test.ts'
import type { Reading } from './tally.ts'

const caseSchema = z.object({
  '@_name': z.string().default(''),
  '@_classname': z.string().default(''),
  '@_status': z.string().optional(),
  skipped: z.unknown().optional(),
  failure: z.unknown().optional(),
  error: z.unknown().optional(),
})

interface TestCase {
  suite: string
  name: string
  passed: boolean
}

const parser = new XMLParser({
  ignoreAttributes: false,
  processEntities: false,
  isArray: (tag) => tag === 'testcase',
})

/** What runners call a failure to load, or a broken hook. */
const failureOnly =
  /^(?:|initializationError|classMethod|executionError|TestMain|(?:setUp|tearDown)(?:Class|Module).*)$|(?:"|&quot;|&#x22;) hook\b|failed to run|execution failure|\[build failed\]|unhandled errors|_FailedTest/

export async function readJunit(documents: string[], worktree: string): Promise<Reading> {
  const reports = documents.map(parse).filter((cases) => cases !== null)
  if (reports.length === 0) return { runs: [] }
  const all = reports.flat()
  // pytest lists a test again for a broken teardown, retries repeat one, and unittest adds failing subtests.
  const distinct = new Map(all.map((test) => [`${test.suite}\n${test.name.split(/ \(\w+=/)[0]}`, test]))
  const groups = new Set(all.flatMap(groupsOf))
  const tests = [...distinct.values()].filter((test) => test.passed || !isFake(test, groups))
  const { fakes, unloaded, hollow } = await sortFileEntries(tests, worktree)
  return { runs: [{ ran: tests.length - fakes, failed: all.some((test) => !test.passed) }], unloaded, hollow }
}

function isFake({ suite, name }: TestCase, groups: Set<string>): boolean {
  const isWholeFile = suite === name && /[./]/.test(name)
  return isWholeFile || failureOnly.test(name) || failureOnly.test(suite || name) || groups.has(name)
}

/** vitest reports a suite's broken hook under the suite's name. */
function groupsOf({ name }: TestCase): string[] {
  return [...name.matchAll(/ &gt; /g)].map(({ index }) => name.slice(0, index))
}

function parse(xml: string): TestCase[] | null {
  try {
    const root: unknown = parser.parse(xml)
    return isNode(root) && ('testsuites' in root || 'testsuite' in root) ? casesIn(root) : null
  } catch {
    return null
  }
}

function casesIn(node: unknown): TestCase[] {
  if (Array.isArray(node)) return node.flatMap(casesIn)
  if (!isNode(node)) return []
  const own = Array.isArray(node.testcase) ? node.testcase.flatMap(toCase) : []
  return [...own, ...casesIn(node.testsuites), ...casesIn(node.testsuite)]
}

function toCase(node: unknown): TestCase[] {
  const { data } = caseSchema.safeParse(node)
  if (!data || data.skipped !== undefined || /^(?:notrun|disabled)$/.test(data['@_status'] ?? '')) return []
  const isCollection = isNode(data.error) && data.error['@_message'] === 'collection failure'
  const passed = data.failure === undefined && data.error === undefined
  return [{ suite: data['@_classname'], name: isCollection ? '' : data['@_name'], passed }]
}

function isNode(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null
}
