import type { RenderFacts, Scene } from './facts.js'
import { marker } from './markup-trial.js'
import { isAnswered, looksBusy } from './scenes.js'
import type { Expectation, Stage } from './stage.js'

const FAILURE = { isError: true, content: [{ type: 'text', text: `The tool failed.${marker(0)}` }] }

/** A call whose input streams in and that is cancelled, and one that fails. The widget is then asked to close. */
export async function brokenCall(stage: Stage, facts: RenderFacts): Promise<void> {
  const { view } = stage
  const args = stage.job.call?.arguments ?? {}
  if (!(await stage.begin())) return
  if (Object.keys(args).length > 0) {
    await stage.scene()
    await view.send('sendPartialInput', {})
    await view.send('sendPartialInput', args)
    facts.partial = await stage.scene()
  }
  await view.send('sendInput', args)
  const waiting = await stage.scene()
  await view.send('cancel', 'The user stopped it.')
  const cancelled = await stage.scene(doneLoading(waiting, 'a cancellation to show'))
  facts.cancelled = cancelled

  // Most widgets still take a result now, which saves a load. One that does not gets a fair try.
  let failed = await fail(stage, cancelled)
  if (
    failed.shape === cancelled.shape &&
    cancelled.shape !== waiting.shape &&
    (await stage.begin())
  ) {
    await view.send('sendInput', args)
    failed = await fail(stage, await stage.scene())
  }
  facts.failed = failed
  if ((await stage.ask('markers')).length > 0) facts.injected.push('the text of an error')
  if (view.reached('initialized')) facts.closing = await close(stage)
}

async function close(stage: Stage): Promise<Scene | undefined> {
  const { view } = stage
  await view.send('askToClose')
  const holds = (): boolean => isAnswered(view.events, 'ui/resource-teardown')
  // Its cleanup may leave no page to look at.
  return stage.scene({ what: 'its answer to a teardown', holds }).catch(() => undefined)
}

async function fail(stage: Stage, before: Scene): Promise<Scene> {
  await stage.sendResult(FAILURE)
  return stage.scene(doneLoading(before, 'an error to show'))
}

function doneLoading(before: Scene, what: string): Expectation {
  return { what, holds: (now) => now.text !== before.text || !looksBusy(now) }
}
