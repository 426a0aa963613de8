import { expect, onTestFinished, test } from 'vitest'
import { connectClient } from '../../src/system/mcp-client.js'
import { devCaller } from '../../src/testing/run/dev-caller.js'
import { devForTest } from '../support/dev.js'
import { GREET_TOOL, sampleProject, serverSource } from '../support/project.js'
import { longCallTools, STEPS } from './long-call.js'

test.for([1, 2])("gets from dev what the SDK's client gets, on line %i", async (sdkLine) => {
  const source = serverSource(GREET_TOOL + longCallTools(sdkLine), { sdkLine })
  const { mcpUrl } = await devForTest(sampleProject({ 'src/server.ts': source }, { sdkLine }))
  const caller = devCaller(mcpUrl)
  const client = await connectClient({ transport: 'http', url: mcpUrl, headers: {} })
  onTestFinished(() => client.close())

  const failure = ({ code, message }) => ({ code, message })
  for (const ask of [
    (it) => it.listTools(),
    (it) => it.listResources(),
    (it) => it.callTool({ name: 'greet', arguments: { name: 'Zoë' } }),
    (it) => it.readResource({ uri: 'file:///none' }).catch(failure),
  ]) {
    expect(await ask(caller)).toEqual(await ask(client))
  }

  const stop = new AbortController()
  const steps = []
  const onprogress = (step) => steps.push(step) === STEPS.length && stop.abort()
  const call = caller.callTool(
    { name: 'count', arguments: {} },
    { signal: stop.signal, onprogress },
  )
  await expect(call).rejects.toThrow()
  expect(steps).toMatchObject(STEPS)
  const news = async () => (await caller.callTool({ name: 'news', arguments: {} })).content[0].text
  await expect.poll(news).toBe('cancelled')
})
