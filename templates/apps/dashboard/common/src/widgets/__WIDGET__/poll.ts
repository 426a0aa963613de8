/** Runs `task` again and again, but not in a hidden tab or out of view. Returns how to stop it. */
export function pollWhileVisible(task: () => Promise<void>, everyMs: number): () => void {
  let inView = true
  let running = false

  const observer = new IntersectionObserver((entries) => {
    for (const entry of entries) inView = entry.isIntersecting
  })
  observer.observe(document.body)

  const timer = setInterval(async () => {
    if (running || document.hidden || !inView) return
    running = true
    await task().finally(() => {
      running = false
    })
  }, everyMs)

  return () => {
    clearInterval(timer)
    observer.disconnect()
  }
}
