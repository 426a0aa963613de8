import type { McpUiTheme } from '@modelcontextprotocol/ext-apps'
import { PROFILES } from '../../hosts/index.js'
import { BACKDROP, eventsOf } from '../../sandbox/index.js'
import { clickThrough } from './click-through.js'
import type { Layout, Look, RenderFacts } from './facts.js'
import { isAnswered } from './scenes.js'
import type { Camera } from './screenshots.js'
import type { Expectation, Stage } from './stage.js'

const NARROW = 320

/** The usual case, in which the result is there first. The widget is then measured and used. */
export async function finishedCall(
  stage: Stage,
  facts: RenderFacts,
  drawn: Expectation | undefined,
  camera: Camera,
): Promise<void> {
  const { view } = stage
  if (!(await stage.begin({ call: stage.job.call }))) throw new Error('it connected only once')
  facts.main = await stage.scene(drawn)
  facts.layout = await settledLayout(
    stage,
    'its height',
    ({ contentBottom, frameHeight }) =>
      view.reached('height') && frameHeight > 1 && contentBottom <= frameHeight,
  )
  facts.main.events.push(...stage.record(facts.main).events)
  await camera('light')
  const light = await lookAt(stage, 'light')
  facts.accessibility = await stage.ask('accessibility')

  await view.send('update', { theme: 'dark' })
  const isDecided = await stage.waitFor('a change of theme to show', async () => {
    const { palette } = await stage.ask('look')
    return palette !== light.palette || palette === ''
  })
  facts.rethemed = stage.record(await stage.ask('snapshot'))
  await camera('dark')
  facts.looks = { ...facts.looks, light, dark: isDecided ? await lookAt(stage, 'dark') : undefined }

  await view.send('update', { theme: 'light', width: NARROW })
  facts.narrowLayout = await settledLayout(
    stage,
    'it to fit a narrow frame',
    (layout) => layout.contentRight <= layout.frameWidth,
  )
  await camera('narrow')

  await view.send('update', { width: PROFILES.spec.width })
  await stage.rest.settle()
  if (offersTools(stage)) {
    await view.send('askForTools')
    facts.toolList = await stage.scene({
      what: 'its list of tools',
      holds: () => isAnswered(view.events, 'tools/list'),
    })
  }
  facts.clicks = await clickThrough(stage)
}

export async function lookAt(stage: Stage, theme: McpUiTheme): Promise<Look> {
  return { ...(await stage.ask('look')), faintText: await stage.ask('faintText', BACKDROP[theme]) }
}

/** Charts and size reports are often debounced, so a layout counts as wrong only on an idle page. */
async function settledLayout(
  stage: Stage,
  what: string,
  isSound: (layout: Layout) => boolean,
): Promise<Layout | undefined> {
  let layout: Layout | undefined
  const isDecided = await stage.waitFor(what, async () => {
    layout = await stage.ask('layout')
    return isSound(layout)
  })
  return isDecided ? layout : undefined
}

function offersTools({ view }: Stage): boolean {
  const hello = eventsOf(view.events, 'message').find(({ method }) => method === 'ui/initialize')
  return Object(hello?.message).params?.appCapabilities?.tools !== undefined
}
