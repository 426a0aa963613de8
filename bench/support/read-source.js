// Usage: node read-source.js doctor|parse PROJECT, in a folder where create-mcp-app is installed.
// Prints what it found and what that cost, as JSON.

import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'

const load = (path) => import(pathToFileURL(path))

const JOBS = {
  async doctor(root) {
    const { diagnose } = await load('node_modules/create-mcp-app/dist/doctor/diagnose.js')
    const { findings } = await diagnose({ root, run: false })
    return findings.filter(({ rule }) => rule === 'link/missing-resource').length
  },
  async parse(root) {
    const { parseSync } = await load(createRequire(resolve('package.json')).resolve('vite'))
    const files = readdirSync(root, { recursive: true }).filter((file) => file.endsWith('.ts'))
    return files.filter((file) => parseSync(file, readFileSync(join(root, file), 'utf8')).program)
      .length
  },
}

const [job, root] = process.argv.slice(2)
const found = await JOBS[job](root)
const peakMb = (process.resourceUsage().maxRSS * 1024) / 1e6
console.log(JSON.stringify({ found, ms: performance.now(), peakMb }))
