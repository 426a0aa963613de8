import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'
import { noSkips } from './test/support/no-skips.js'

const FIXTURES = 'test/**/fixtures/**'
const WITH_INSTALL = { testTimeout: 600_000, hookTimeout: 600_000 }

/** A test file's name says what it needs: `x.browser.test.ts` is in the project `browser`. */
const project = (name: string, options = {}) => ({
  extends: true,
  test: { name, include: [`test/**/*.${name}.test.ts`], exclude: [FIXTURES], ...options },
})

/** These run only when asked for, as `--project release` or by the name of their file. */
const onRequest = ['hosts', 'release'].filter((name) =>
  process.argv.slice(2).some((argument) => new RegExp(`(^|[=.])${name}(\\.|$)`).test(argument)),
)

/** The package tests are the longest. Started last, they would run on with one core idle. */
class PackageTestsFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ project }: TestSpecification) => (project.name === 'package' ? 0 : 1)
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b))
  }
}

export default defineConfig({
  test: {
    projects: [
      project('unit', {
        include: ['test/**/*.test.ts'],
        exclude: [FIXTURES, '**/*.{browser,package,hosts,release}.test.ts'],
        // Importing doctor's rules for each file anew would take half of their time.
        isolate: false,
      }),
      project('browser'),
      project('package', WITH_INSTALL),
      ...onRequest.map((name) => project(name, WITH_INSTALL)),
    ],
    sequence: { sequencer: PackageTestsFirst },
    globalSetup: 'test/support/global-setup.ts',
    setupFiles: 'test/support/each-file.ts',
    reporters: ['default', ...(process.env.CI ? [noSkips] : [])],
    // Many tests start real servers and browsers. These limits catch a hang; they measure nothing.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
    // A test of dev or of a page spends much of its time waiting.
    maxWorkers: availableParallelism() + 1,
    maxConcurrency: 2,
  },
})
