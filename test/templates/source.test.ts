import { expect, test } from 'vitest'
import { templateFiles } from '../../src/create/template-files.js'
import { CELLS } from '../matrix/cells.js'

test('no template casts, and only the blank one carries connection code', async () => {
  for (const cell of CELLS) {
    for (const [path, text] of await templateFiles(cell)) {
      if (!/^src\/.*\.(tsx?|vue|svelte)$/.test(path)) continue
      const code = text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '')
      expect(code, path).not.toMatch(/ as ([A-Z]|any|never|unknown)|[\w)\]]![.,)]|: any\b/)
      if (cell.template !== 'blank') expect(code, path).not.toContain("ext-apps'")
    }
  }
})
