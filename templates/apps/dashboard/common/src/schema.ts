import { z } from 'zod'

export const Sale = z.object({
  region: z.string(),
  country: z.string(),
  channel: z.string(),
  revenue: z.number(),
  orders: z.int(),
})
export type Sale = z.infer<typeof Sale>

export const Report = z.object({
  sales: z.array(Sale),
  currency: z.string(),
  updatedAt: z.iso.datetime(),
})
export type Report = z.infer<typeof Report>
