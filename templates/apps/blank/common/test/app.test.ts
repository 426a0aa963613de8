import { startApp } from 'create-mcp-app/test'
import { afterAll, expect, test } from 'vitest'

const app = await startApp()
afterAll(() => app.close())

test('greets in text alone, for hosts with no UI', async () => {
  const { text } = await app.call('greet', { name: 'team' })
  expect(text).toBe('Hello, team!')
})

test('shows the greeting', async () => {
  const widget = await app.open('greet')
  expect(await widget.frame.getByRole('heading').textContent()).toBe('Hello, world!')
  expect(widget.problems).toEqual([])
})
