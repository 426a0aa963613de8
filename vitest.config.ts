import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/**/fixtures/**'],
    // Most tests start real servers and browsers. These limits catch a hang; they measure nothing.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
    // A real browser on a busy runner loses a race now and then.
    retry: process.env.CI ? 1 : 0,
    maxWorkers: '100%',
  },
})
