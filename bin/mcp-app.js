#!/usr/bin/env node
import { program } from '../dist/cli/program.js'
import { run } from '../dist/cli/run.js'

await run(program)
