import { addWidget, freshProject } from '../support/projects.js'
import { openBrowser, openDevScreen } from '../support/screens.js'
import { ours } from '../toolchains.js'
import { sampleStarts } from './start.js'
import { sampleToolSaves } from './tool-save.js'
import { sampleWidgetSaves } from './widget-save.js'

const WIDGETS = 50
const BASELINE = 'one widget'
/** "Costs the same", with room for noise. */
const SAME = 1.1

export async function growth({ quick }) {
  const large = await freshProject(ours, 'ours-large')
  for (let count = 1; count < WIDGETS; count++) addWidget(large, `other-${count}`)
  const projects = [large, { ...(await freshProject(ours)), name: BASELINE }]
  const starts = await sampleStarts(projects, quick)
  const newPage = await openBrowser()
  const screens = []
  for (const project of projects) screens.push(await openDevScreen(newPage, project))
  const row = (what, samples, atMost) => ({
    label: `${WIDGETS} widgets: ${what}`,
    unit: 'ms',
    samples,
    target: { atMost, times: BASELINE },
  })
  return [
    row('`dev` start', starts, 1.5),
    row('widget save', await sampleWidgetSaves(screens, quick), SAME),
    row('tool save', await sampleToolSaves(screens, quick), SAME),
  ]
}
