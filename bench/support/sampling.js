import { setTimeout as sleep } from 'node:timers/promises'

/** Lets the work that follows a save end, such as a rebuild, before the next contender's turn. */
export const SETTLE_MS = 500

/**
 * Samples each contender by turns, so that a busy machine slows all alike. Each round starts with
 * another one. Resolves with the samples by name, without the rounds that only warm up.
 */
export async function byTurns(contenders, { rounds, warmUps = 1, pauseMs = 0 }, sample) {
  const samples = Object.fromEntries(contenders.map(({ name }) => [name, []]))
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const turn of contenders.keys()) {
      const contender = contenders[(round + turn) % contenders.length]
      await sleep(pauseMs)
      const value = await sample(contender)
      if (round >= warmUps) samples[contender.name].push(value)
    }
  }
  return samples
}

export function mapSamples(samples, pick) {
  return Object.fromEntries(Object.entries(samples).map(([name, list]) => [name, list.map(pick)]))
}

export async function timed(work) {
  const startedAt = performance.now()
  await work()
  return performance.now() - startedAt
}

export function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b)
  const place = share * (sorted.length - 1)
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]]
  return below + (above - below) * (place % 1)
}

export const median = (values) => quantile(values, 0.5)
