// Demo data. Replace the two functions with calls to your own system.
import type { Run } from './schema'

const runs: Run[] = [
  demoRun('run-1048', 'Sync CRM contacts', 'running', 2),
  demoRun('run-1047', 'Invoice approval', 'failed', 18, 'The ERP connector timed out after 120 s.'),
  demoRun('run-1046', 'Onboard new employee', 'succeeded', 47),
  demoRun('run-1045', 'Weekly sales report', 'succeeded', 135),
  demoRun('run-1044', 'Sync CRM contacts', 'failed', 310, 'The CRM refused the access token.'),
  demoRun('run-1043', 'Archive signed contracts', 'cancelled', 780),
  demoRun('run-1042', 'Invoice approval', 'succeeded', 1500),
]

export async function listRuns(): Promise<Run[]> {
  return runs
}

export async function resubmitRun(id: string): Promise<Run> {
  const run = runs.find((run) => run.id === id)
  if (!run) throw new Error(`There is no run ${id}. list_flow_runs gives the ids.`)
  if (run.status !== 'failed') {
    throw new Error(`Only a failed run can be resubmitted, and ${id} is ${run.status}.`)
  }
  run.status = 'running'
  run.startedAt = new Date().toISOString()
  delete run.error
  return run
}

function demoRun(
  id: string,
  flow: string,
  status: Run['status'],
  minutesAgo: number,
  error?: string,
): Run {
  const startedAt = new Date(Date.now() - minutesAgo * 60_000).toISOString()
  return { id, flow, status, startedAt, error }
}
