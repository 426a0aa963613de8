// Runs for each test file. The unit tests share their modules and globals, so each leaves them clean.
import { afterAll, vi } from 'vitest'
import { removeTempFolders } from './temp.js'

afterAll(() => {
  vi.restoreAllMocks()
  vi.unstubAllGlobals()
  vi.unstubAllEnvs()
  removeTempFolders()
})
