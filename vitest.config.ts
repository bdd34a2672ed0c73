import { defineConfig } from 'vitest/config'
import { memoryFolder } from './test/support/memory-folder.ts'
import { FastLast } from './test/support/sequencer.ts'

const compileCache = 'test/support/compile-cache.ts'
// Not for e2e: where dsh's sandbox is bubblewrap, it has a /dev of its own.
const inMemory = { TEST_SCRATCH: process.env.TEST_SCRATCH ?? memoryFolder() }
// Node reads this file at every start, and these tests start thousands of processes that use no network.
const offline = { NODE_EXTRA_CA_CERTS: '' }

export default defineConfig({
  test: {
    // Twice CI's cores, because tests also wait: for the disk, a grace period or a time limit.
    maxWorkers: 4,
    sequence: { sequencer: FastLast },
    projects: [
      {
        test: {
          name: 'fast',
          include: ['test/**/*.test.ts'],
          exclude: ['test/**/*.slow.test.ts', 'test/e2e/**', 'test/slurm/**'],
          // Importing the product afresh would take longer than most of these files' tests.
          isolate: false,
          // git for Windows turns core.autocrlf on for the whole system.
          env: { ...inMemory, ...offline, GIT_CONFIG_NOSYSTEM: '1' },
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'slow',
          include: ['test/**/*.slow.test.ts'],
          exclude: ['test/e2e/**'],
          globalSetup: compileCache,
          env: { ...inMemory, ...offline },
          testTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'slurm',
          include: ['test/slurm/*.test.ts'],
          globalSetup: [compileCache, 'test/slurm/global-setup.ts'],
          testTimeout: 120_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.ts'],
          globalSetup: [compileCache, 'test/e2e/global-setup.ts'],
          testTimeout: 180_000,
          hookTimeout: 60_000,
        },
      },
    ],
  },
})
