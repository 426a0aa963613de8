import { useState } from 'react'

export function Counter() {
  const [clicks, setClicks] = useState(0)
  return (
    <main>
      <h1>__TEXT__</h1>
      <button type="button" onClick={() => setClicks(clicks + 1)}>
        Clicks: {clicks}
      </button>
    </main>
  )
}
