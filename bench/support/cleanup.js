const pending = []

/** Runs `release` when the current measure ends, however it ends. */
export function afterMeasure(release) {
  pending.push(release)
}

export async function releaseAll() {
  while (pending.length > 0) await pending.pop()()
}
