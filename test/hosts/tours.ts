import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { TEMPLATES } from '../../src/create/choices.js'
import { eventually, type View } from './view.js'

/** `see` waits for text, `press` takes the start of a button's name, and `choose` an option. */
type Step = { see: string } | { press: string } | { choose: string }

/** What a user does with each template, in every host. Each has another framework. */
export const TOURS: Record<string, { framework: string; tool: string; steps: Step[] }> = {
  table: {
    framework: 'react',
    tool: 'list_flow_runs',
    steps: [{ see: 'run-1047' }, { press: 'Resubmit' }, { see: 'was resubmitted' }],
  },
  form: {
    framework: 'vue',
    tool: 'order_office_supplies',
    steps: [
      { press: 'More: Black toner' },
      { choose: 'Sales' },
      { choose: 'Events' },
      { press: 'Review order' },
      { press: 'Confirm order' },
      { see: 'Order number' },
    ],
  },
  dashboard: {
    framework: 'svelte',
    tool: 'show_sales',
    steps: [{ see: 'Europe' }, { press: 'Asia' }, { see: 'Japan' }],
  },
  viewer: {
    framework: 'solid',
    tool: 'show_document',
    steps: [{ see: 'Welcome to the office' }, { press: 'Next page' }, { see: 'Booking a room' }],
  },
  blank: { framework: 'vanilla', tool: 'greet', steps: [{ see: 'Hello, world!' }] },
}

export async function takeTour(view: View, template: string) {
  for (const step of TOURS[template].steps) {
    if ('see' in step) await see(view, step.see)
    else if ('press' in step) await press(view, step.press)
    else await eventually(() => view.evaluate(choose, step.choose))
  }
}

export const see = (view: View, text: string) =>
  eventually(async () => expect(await view.evaluate(shownText)).toContain(text))

// biome-ignore lint/performance/useDomNodeTextContent: hidden text and scripts must not count
const shownText = () => document.body.innerText

/** A click misses while the host is still sizing the frame, so this clicks until the button is hit. */
export function press(view: View, name: string) {
  const xpath = `//button[not(@hidden)][starts-with(@aria-label, "${name}") or starts-with(normalize-space(), "${name}")]`
  return eventually(async () => {
    await view.evaluate(noteClick, xpath)
    await view.click(xpath)
    expect(await view.evaluate(() => document.head.dataset.hit), `A click on "${name}"`).toBe('yes')
  })
}

function noteClick(xpath: string) {
  const button = document.evaluate(xpath, document).iterateNext()
  if (!button) throw new Error(`Nothing matches ${xpath}`)
  const { dataset } = document.head
  dataset.hit = 'no'
  button.addEventListener('click', () => Object.assign(dataset, { hit: 'yes' }), { once: true })
}

function choose(text: string) {
  const option = [...document.querySelectorAll('option')].find((it) => it.text.includes(text))
  if (!option) throw new Error(`There is no option "${text}".`)
  option.selected = true
  for (const type of ['input', 'change']) {
    option.closest('select').dispatchEvent(new Event(type, { bubbles: true }))
  }
}

export const widgetFile = (root: string, template: string, name: string) =>
  join(root, 'src/widgets', TEMPLATES[template].widget, name)

export function replaceIn(file: string, before: string | RegExp, after: string) {
  const text = readFileSync(file, 'utf8')
  expect(text).toMatch(before)
  writeFileSync(file, text.replace(before, after))
}

/** Runs `edit`, and fails if that made the widget's page anew, or undid the end of the tour. */
async function keepingState(view: View, template: string, edit: () => Promise<unknown>) {
  await view.evaluate(() => void Object.assign(document.querySelector('main'), { isOld: true }))
  await edit()
  expect(await view.evaluate(() => 'isOld' in document.querySelector('main'))).toBe(true)
  await see(view, TOURS[template].steps.findLast((step) => 'see' in step).see)
}

let edits = 0

function editStyle(view: View, root: string, template: string) {
  const value = String(++edits)
  return keepingState(view, template, () => {
    appendFileSync(widgetFile(root, template, 'style.css'), `\nmain { order: ${value} }\n`)
    return eventually(async () => {
      const order = await view.evaluate(
        () => getComputedStyle(document.querySelector('main')).order,
      )
      expect(order).toBe(value)
    })
  })
}

function editComponent(view: View, root: string) {
  const title = `Edit ${++edits} has arrived`
  return keepingState(view, 'table', () => {
    replaceIn(widgetFile(root, 'table', 'Widget.tsx'), /(?<=<h1>).+(?=<\/h1>)/, title)
    return see(view, title)
  })
}

/** After a tour, saves the widget's stylesheet, and in the table its React component too. */
export async function editLive(view: View, root: string, template: string) {
  await editStyle(view, root, template)
  if (template === 'table') await editComponent(view, root)
}
