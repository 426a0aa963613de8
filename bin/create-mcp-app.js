#!/usr/bin/env node
import { createCommand } from '../dist/cli/commands/create.js'
import { run } from '../dist/cli/run.js'

await run(createCommand)
