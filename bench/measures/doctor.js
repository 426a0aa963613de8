import { installGenerated } from '../support/installs.js'
import { runNode } from '../support/processes.js'
import { byTurns, timed } from '../support/sampling.js'
import { MCP_APP } from '../toolchains.js'

const COMMANDS = [
  { name: 'ours', args: [MCP_APP, 'doctor'] },
  { name: 'tsc', args: ['node_modules/typescript/bin/tsc'] },
]

export async function doctor({ quick }) {
  const cwd = await installGenerated()
  const samples = await byTurns(COMMANDS, { rounds: quick ? 1 : 9 }, ({ args }) =>
    timed(() => runNode(args, { cwd })),
  )
  const label = '`doctor`, source and wire, on a generated project'
  return [{ label, unit: 'ms', samples, target: { atMost: 0.35, times: 'tsc' } }]
}
