import { z } from 'zod'

export const definition = {
  description: '__TEXT__',
  inputSchema: z.object({ from: z.number() }),
  outputSchema: z.object({ count: z.number() }),
}

export async function count({ from }: { from: number }) {
  return {
    content: [{ type: 'text' as const, text: `The count is ${from + 1}.` }],
    structuredContent: { count: from + 1 },
  }
}
