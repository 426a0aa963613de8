import { defineConfig } from 'vitest/config'

export default defineConfig({
  // The tests build the project and start a browser.
  test: { testTimeout: 60_000, hookTimeout: 120_000, expect: { poll: { timeout: 20_000 } } },
})
