import { freshProject, freshProjects } from '../support/projects.js'
import { byTurns, SETTLE_MS } from '../support/sampling.js'
import { openBrowser, openDevScreen, openViteScreen } from '../support/screens.js'
import { handWired, TOOLCHAINS } from '../toolchains.js'

export async function sampleWidgetSaves(screens, quick) {
  const plan = { rounds: quick ? 2 : 21, warmUps: 2, pauseMs: SETTLE_MS }
  const samples = await byTurns(screens, plan, (screen) => screen.save())
  for (const screen of screens) await screen.assertStateKept()
  return samples
}

export async function widgetSave({ quick }) {
  const newPage = await openBrowser()
  const screens = [await openViteScreen(newPage, await freshProject(handWired, 'plain-vite'))]
  for (const project of await freshProjects(TOOLCHAINS))
    screens.push(await openDevScreen(newPage, project))
  const { 'plain Vite': vite, ...samples } = await sampleWidgetSaves(screens, quick)
  return [
    {
      label: 'Widget save to screen',
      unit: 'ms',
      samples,
      target: { atMost: 0.6, times: 'mcp-use' },
    },
    {
      label: 'The same, against plain Vite',
      unit: 'ms',
      samples: { ours: samples.ours, 'plain Vite': vite },
      target: { atMost: 1.25, times: 'plain Vite' },
    },
  ]
}
