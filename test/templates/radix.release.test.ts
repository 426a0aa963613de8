import { dirname } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startApp } from '../../dist/testing/index.js'
import { runIn } from '../support/generated.js'
import { installedProject } from '../support/installed.js'
import { writeFiles } from '../support/temp.js'

/** A short widget, with the classes that shadcn/ui gives these parts. */
const WIDGET = `import * as Dialog from '@radix-ui/react-dialog'
import * as Select from '@radix-ui/react-select'
import './app'

export function Widget() {
  return (
    <main>
      <Dialog.Root>
        <Dialog.Trigger>Order</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Content className="fixed top-1/2 left-1/2 grid h-72 w-full max-w-[calc(100%-2rem)] -translate-1/2 rounded-lg border bg-background p-6">
            <Dialog.Title>Order more?</Dialog.Title>
            <Dialog.Description>It arrives on Monday.</Dialog.Description>
            <Dialog.Close>Cancel</Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <Select.Root defaultValue="North">
        <Select.Trigger aria-label="Depot"><Select.Value /></Select.Trigger>
        <Select.Portal>
          <Select.Content position="popper" className="max-h-(--radix-select-content-available-height) border bg-popover">
            <Select.Viewport>
              {['North', 'East', 'South', 'West'].map((name) => (
                <Select.Item key={name} value={name} className="p-1.5"><Select.ItemText>{name}</Select.ItemText></Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
    </main>
  )
}`

let app

beforeAll(async () => {
  const root = await installedProject({ framework: 'react', flags: ['--tailwind'] })
  const radix = ['@radix-ui/react-dialog@1', '@radix-ui/react-select@2']
  // Beside the project, and without a second React.
  await runIn(dirname(root), ['npm', 'install', '--prefix=.', '--legacy-peer-deps', ...radix])
  writeFiles(root, { 'src/widgets/greeting/Widget.tsx': WIDGET })
  app = await startApp({ root })
})
afterAll(() => app?.close())

const isInFrame = (locator) =>
  locator.evaluate((element) => {
    const { top, left, bottom, right } = element.getBoundingClientRect()
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth
  })

test.each([267, 720])('a dialog and a select fit the frame at %i px', async (width) => {
  const widget = await app.open('greet', {}, { width })
  const { frame } = widget
  await frame.getByRole('button', { name: 'Order' }).click()
  await expect.poll(() => isInFrame(frame.getByRole('dialog'))).toBe(true)
  await frame.getByRole('button', { name: 'Cancel' }).click()
  await widget.settle()

  await frame.getByRole('combobox').click()
  await expect.poll(() => isInFrame(frame.getByRole('listbox'))).toBe(true)
  await frame.getByRole('option', { name: 'West' }).click()
  expect(await frame.getByRole('combobox').innerText()).toBe('West')
  expect(widget.problems).toEqual([])
})
