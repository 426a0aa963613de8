import { z } from 'zod'

export const Status = z.enum(['succeeded', 'failed', 'running', 'cancelled'])

export const Run = z.object({
  id: z.string(),
  flow: z.string(),
  status: Status,
  startedAt: z.iso.datetime(),
  error: z.string().optional(),
})
export type Run = z.infer<typeof Run>

export const RunList = z.object({ runs: z.array(Run) })
export type RunList = z.infer<typeof RunList>

export const Resubmitted = z.object({ run: Run })
export type Resubmitted = z.infer<typeof Resubmitted>
