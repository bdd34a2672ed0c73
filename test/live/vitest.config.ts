// A config of its own, and files that are not named *.test.ts, so that no other command can spend money.
import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['*.live.ts'],
    globalSetup: 'global-setup.ts',
    reporters: 'verbose',
    testTimeout: 600_000,
    hookTimeout: 60_000,
  },
})
