import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { QUIRKS, startApp } from '../../dist/testing/index.js'
import { STATE_ROUTES } from '../../src/hosts/index.js'
import { generatedProject } from '../support/generated.js'
import { tempFolder } from '../support/temp.js'

export const WORST = {
  quirks: ['strip-result', 'echo-calls', 'one-at-a-time', 'lose-answer', 'cancel-on-failure'],
  state: 'none',
}

/** Each thing that a host does, alone, and then the worst of them at once. */
export const BEHAVIOURS = [
  ...Object.keys(QUIRKS).map((quirk) => ({ quirks: [quirk], state: 'view-state' })),
  ...Object.keys(STATE_ROUTES).map((state) => ({ quirks: [], state })),
  WORST,
]

let lastRun = 100

/** What a user does with each template, and must see before and after the chat is reopened. */
const JOURNEYS = {
  async blank({ open }) {
    const { widget, text } = await open('greet')
    expect(await text()).toBe('Hello, world!')
    await widget.reopen()
    expect(await text()).toBe('Hello, world!')
  },

  async table({ open, has, canCall, keepsState }) {
    const { widget, frame, button, text, told, calls } = await open('list_flow_runs')
    const id = `run-${++lastRun}`
    const row = frame.getByRole('row').filter({ has: frame.getByText(id, { exact: true }) })
    await frame.getByRole('searchbox').pressSequentially('failed')
    const place = () => row.evaluate((row) => row.rowIndex)
    const before = await place()

    await button(`Resubmit ${id}, Export`).dblclick()
    if (!canCall) await expect.poll(text).toMatch(/does not let widgets|not accepted/)
    else await expect.poll(text).toContain(has('lose-answer') ? 'is safe' : 'was resubmitted')
    const status = canCall ? 'running' : 'failed'
    await expect.poll(() => row.locator('.badge').textContent()).toBe(status)
    expect(await place()).toBe(before)
    expect(await row.evaluate((row) => row.contains(document.activeElement))).toBe(true)
    expect(calls('resubmit_flow_run')).toBe(has('no-tools') ? 0 : 1)
    if (canCall && !has('lose-answer')) await told(`Resubmitted ${id}`)

    await widget.reopen()
    await expect
      .poll(() => frame.getByRole('searchbox').inputValue())
      .toBe(keepsState ? 'failed' : '')
    await frame.getByRole('searchbox').clear()
    await expect.poll(() => row.locator('.badge').textContent()).toBe(status)
  },

  async form({ open, has, canCall, keepsState }) {
    const { widget, frame, button, text, told, calls } = await open('order_office_supplies')
    const toner = frame.getByLabel('Quantity: Black toner')
    async function choose() {
      await toner.pressSequentially('10')
      await frame.getByLabel('Department').selectOption('Sales')
      await frame.getByLabel('Cost centre').selectOption('Events')
    }
    await choose()
    await widget.reopen()
    expect(await toner.inputValue()).toBe(keepsState ? '10' : '')
    if (!keepsState) await choose()
    expect(await frame.getByLabel('Cost centre').inputValue()).toBe('CC-2200')

    await button('Review order').dblclick()
    expect(calls('place_order')).toBe(0)
    await button('Confirm order').dblclick()
    if (!canCall) return expect.poll(text).toMatch(/does not let widgets|not accepted/)
    if (has('lose-answer')) {
      await expect.poll(text).toMatch(/the order may exist\. Confirming again is safe\.$/)
      await button('Confirm order').click()
    }
    await expect.poll(text).toMatch(/Order number PO-.*Black toner\s+10\s+€749\.00.*Events/s)
    expect(calls('place_order')).toBe(has('lose-answer') ? 2 : 1)
    const [number] = (await text()).match(/PO-\w+/)
    await told(number)

    await widget.reopen()
    await expect.poll(text).toContain(number)
    await widget.callAgain()
    expect(await toner.inputValue()).toBe('')
  },

  async dashboard({ open, has, canCall, keepsState }) {
    const { widget, frame, button, text, told, calls } = await open('show_sales')
    await frame.getByLabel('Channel').selectOption('Retail')
    await button('Asia').click()
    await told('Sales in Asia, Retail')
    await expect.poll(() => frame.locator('.ct-bar').count()).toBe(2)
    if (has('no-messages')) expect(await button('Ask about this').count()).toBe(0)
    else {
      await button('Ask about this').dblclick()
      await widget.waitForMessage('ui/message')
      expect(widget.chatMessages).toHaveLength(1)
    }

    await widget.reopen()
    await expect.poll(text).toMatch(keepsState ? /Sales in Asia.*Japan/s : /by region.*Europe/s)
    expect(await frame.getByLabel('Channel').inputValue()).toBe(keepsState ? 'Retail' : '')
    if (canCall) await expect.poll(() => calls('refresh_sales')).toBeGreaterThan(0)
  },

  async viewer({ open, canCall, keepsState }) {
    const { widget, frame, button, text, told } = await open('show_document')
    if (!canCall) return expect.poll(text).toMatch(/does not let widgets|not accepted/)
    await expect.poll(text).toContain('Welcome to the office')
    await button('Next page').click()
    await told('Booking a room')
    await frame.getByRole('combobox').selectOption('3')
    await button('Zoom in').click()
    await expect.poll(text).toMatch(/150%.*Finding a desk/s)

    await widget.reopen()
    await expect.poll(text).toMatch(keepsState ? /150%.*Finding a desk/s : /100%.*Welcome/s)
    expect(await frame.getByRole('combobox').inputValue()).toBe(keepsState ? '3' : '1')
  },
}

async function start({ template, framework, sdkLine }) {
  const root = await generatedProject(template, framework, sdkLine)
  if (template === 'table') {
    // Each journey uses up a failed run.
    const file = join(root, 'src/data.ts')
    const more = BEHAVIOURS.map((_, n) => `demoRun('run-${101 + n}', 'Export', 'failed', ${n}),`)
    writeFileSync(file, readFileSync(file, 'utf8').replace('Run[] = [', `$&${more.join('')}`))
    lastRun = 100
  }
  return startApp({ root, env: { ORDERS_DIR: tempFolder() }, timeout: 30_000 })
}

async function travel(app, template, { quirks, state }) {
  const has = (quirk) => quirks.includes(quirk)
  let widget
  onTestFinished(() => widget?.close())
  async function open(tool) {
    widget = await app.open(tool, {}, { quirks, state })
    const { frame } = widget
    return {
      widget,
      frame,
      button: (name) => frame.getByRole('button', { name }),
      text: async () => (await frame.locator('main').innerText()).trim(),
      calls: (tool) => widget.toolCalls.filter(({ name }) => name === tool).length,
      told: (text) =>
        has('no-model-context') ||
        expect.poll(() => JSON.stringify(widget.modelContext)).toContain(text),
    }
  }
  const canCall = !has('no-tools') && !has('refuse-calls')
  await JOURNEYS[template]({ open, has, canCall, keepsState: state !== 'none' })
  expect(widget.problems).toEqual([])
}

/** Takes a cell through its journey under each behaviour, with one build and one browser. */
export function describeJourneys(cell, behaviours = BEHAVIOURS) {
  describe(`${cell.template} in ${cell.framework} on SDK line ${cell.sdkLine}`, () => {
    let app
    beforeAll(async () => {
      app = await start(cell)
    })
    afterAll(() => app?.close())
    for (const behaviour of behaviours) {
      test([...behaviour.quirks, `state: ${behaviour.state}`].join(', '), () =>
        travel(app, cell.template, behaviour),
      )
    }
  })
}
