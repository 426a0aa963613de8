import { readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { startApp } from '../../dist/testing/index.js'
import { checkout } from '../support/cli.js'
import { generatedProject } from '../support/generated.js'
import { tempFolder, writeFiles } from '../support/temp.js'
import { pdfOf } from './pdf.js'

const saying = (text: string) => `BT /F 24 Tf 50 300 Td (${text}) Tj ET`
const LETTER = pdfOf([saying('Dear reader')])
const KEY = `<${'ab'.repeat(32)}>`
const LOCK = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${KEY} /U ${KEY} >>`
const LARGE = pdfOf(
  Array.from({ length: 100 }, (_, n) => `${' '.repeat(500_000)}${saying(`Sheet ${n + 1}`)}`),
)

let app
let outside: string
let folder: string

beforeAll(async () => {
  outside = tempFolder()
  folder = join(outside, 'documents')
  writeFiles(outside, { 'secret.pdf': LETTER, 'documents-old/secret.pdf': LETTER })
  writeFiles(folder, {
    'large.pdf': LARGE,
    'Briefe/für dich.PDF': LETTER,
    'turned.pdf': pdfOf([saying('Sideways')], { page: '/Rotate 90 ' }),
    'scan.pdf': pdfOf(['50 50 200 100 re f']),
    'locked.pdf': pdfOf([saying('Hidden')], { trailer: LOCK }),
    'damaged.pdf': LETTER.slice(0, 60),
    'damaged.png': 'not a picture',
    'empty.pdf': '',
    'huge.png': new Uint8Array(25_000_001),
    'notes.txt': 'no document',
    'logo.png': readFileSync(join(checkout, 'templates/m365/color.png')),
  })
  symlinkSync(join(outside, 'secret.pdf'), join(folder, 'link.pdf'))
  symlinkSync(join(outside, 'documents-old'), join(folder, 'linked'), 'junction')
  symlinkSync(join(folder, 'turned.pdf'), join(folder, 'alias.pdf'))
  const root = await generatedProject('viewer')
  app = await startApp({ root, env: { DOCUMENTS_DIR: folder }, timeout: 30_000 })
})
afterAll(() => app?.close())

async function open(args, options = {}) {
  const widget = await app.open('show_document', args, options)
  onTestFinished(() => widget.close())
  const { frame } = widget
  return {
    widget,
    frame,
    press: (name) => frame.getByRole('button', { name }).click(),
    notice: () => frame.getByRole('status').textContent(),
    told: () => widget.modelContext?.content[0].text,
  }
}

test('the server reads only documents in its folder, wherever a link leads', async () => {
  const listed = (await app.call('list_documents')).text
  expect(listed).toMatch(/^Briefe\/für dich\.PDF\nalias\.pdf\n/)
  expect(listed).not.toMatch(/link|secret|notes/)

  const { version } = (await app.call('show_document', { name: 'large.pdf' })).structuredContent
    .file
  const read = (name, length = 5) =>
    app.call('read_document_bytes', { name, version, ranges: [{ offset: 0, length }] })
  const others = ['../secret.pdf', join(outside, 'secret.pdf'), '../documents-old/secret.pdf']
  for (const name of [
    ...others,
    'link.pdf',
    'linked/secret.pdf',
    'notes.txt',
    'Briefe',
    'a\0.pdf',
  ]) {
    const missing = `There is no PDF or image named “${name}”.`
    expect((await app.call('show_document', { name })).text).toBe(missing)
    expect((await read(name)).text).toBe(missing)
  }
  expect((await read('large.pdf')).structuredContent).toEqual({ parts: [btoa('%PDF-')] })
  expect((await read('large.pdf', 50_000_000)).text).toContain('at most')
  expect((await read('alias.pdf')).text).toContain('has changed')
})

test('50 MB open at the first page from a twentieth of the bytes, in few calls', async () => {
  const { widget, frame, told } = await open({ name: 'large.pdf' }, { quirks: ['limit-calls'] })
  await expect.poll(told).toMatch(/page 1 of 100 of large\.pdf.*Sheet 1$/s)

  const ranges = widget.toolCalls.flatMap((call) => call.arguments.ranges ?? [])
  expect(LARGE.length).toBeGreaterThan(50_000_000)
  expect(ranges.reduce((sum, { length }) => sum + length, 0)).toBeLessThan(LARGE.length / 20)
  expect(widget.toolCalls.length).toBeLessThan(15)

  await frame.locator('progress').evaluate((bar) => {
    new MutationObserver(() => bar.hidden || bar.setAttribute('data-seen', '')).observe(bar, {
      attributeFilter: ['hidden'],
    })
  })
  await frame.getByRole('combobox').selectOption('77')
  await expect.poll(told).toMatch(/page 77 of 100.*Sheet 77$/s)
  await frame.locator('progress[data-seen][hidden]').waitFor({ state: 'attached' })
  expect(widget.problems).toEqual([])
})

test('at 267 px the letters lie on the ink of a turned page, and the model gets the selection', async () => {
  const { widget, frame, press, told } = await open(
    { name: 'turned.pdf', page: 9 },
    { host: 'vscode' },
  )
  await press('Zoom in')
  await frame.getByText('Sideways').dblclick()
  await expect.poll(told).toMatch(/page 1 of 1.*selected:\nSideways\n/s)

  const inkUnderLetters = frame.getByText('Sideways').evaluate((letters) => {
    const canvas = document.querySelector('canvas')
    const [box, sheet] = [letters.getBoundingClientRect(), canvas.getBoundingClientRect()]
    const scale = canvas.width / sheet.width
    const ink = (...area) =>
      canvas
        .getContext('2d')
        .getImageData(...area)
        .data.filter((value) => value < 128).length
    const area = [box.x - sheet.x, box.y - sheet.y, box.width, box.height].map((n) => n * scale)
    return ink(...area) / ink(0, 0, canvas.width, canvas.height)
  })
  expect(await inkUnderLetters).toBeGreaterThan(0.9)
  expect(await frame.locator('html').evaluate((html) => html.scrollWidth)).toBeLessThanOrEqual(267)
  expect(widget.problems).toEqual([])
})

test('a page without text says so, and shows no canvas but its own', async () => {
  const { frame, told } = await open({ name: 'scan.pdf' })
  await expect.poll(told).toContain('The page has no text.')
  expect(await frame.locator('canvas:visible').count()).toBe(1)
})

test('an image zooms, pans by dragging and fills the screen', async () => {
  const { widget, frame, press, told } = await open({ name: 'logo.png' })
  await expect.poll(told).toBe('The viewer shows the image logo.png.')
  await press('Zoom in')
  const stage = frame.getByRole('region')
  const left = () => stage.evaluate((stage) => stage.scrollLeft)
  const before = await left()
  const { x, y } = await stage.boundingBox()
  await widget.page.mouse.move(x + 200, y + 100)
  await widget.page.mouse.down()
  await widget.page.mouse.move(x + 150, y + 100, { steps: 2 })
  await widget.page.mouse.up()
  await expect.poll(left).toBe(before + 50)

  await press('Fullscreen')
  const gapBelow = (stage) => innerHeight - stage.getBoundingClientRect().bottom
  await frame.getByRole('button', { name: 'Exit fullscreen' }).waitFor()
  await expect.poll(() => stage.evaluate(gapBelow)).toBe(16)
})

test('a damaged, locked, empty, huge or missing file says so', async () => {
  const { widget, notice, told } = await open({ name: 'missing.pdf' })
  await expect.poll(notice).toBe('There is no PDF or image named “missing.pdf”.')
  for (const [name, fault] of [
    ['damaged.pdf', 'is damaged, or is not a PDF'],
    ['locked.pdf', 'is locked with a password'],
    ['damaged.png', 'is damaged, or is not an image'],
    ['empty.pdf', 'is empty'],
    ['huge.png', 'is too large: the limit is 25 MB'],
  ]) {
    await widget.callAgain({ name })
    await expect.poll(notice).toBe(`${name} ${fault}.`)
    await expect.poll(told).toContain(fault)
    expect(widget.problems).toEqual([])
  }
})

test('a reopened chat follows a file that has changed, gone or come back', async () => {
  const name = 'draft.pdf'
  writeFiles(folder, { [name]: LETTER })
  const { widget, frame, press, notice } = await open({ name })
  await frame.getByText('Dear reader').waitFor()

  rmSync(join(folder, name))
  await widget.reopen()
  await expect.poll(notice).toContain('There is no PDF or image')
  writeFiles(folder, { [name]: pdfOf([saying('Second draft')]) })
  await press('Try again')
  await frame.getByText('Second draft').waitFor()

  await widget.reopen()
  await frame.getByText('Second draft').waitFor()
  await expect.poll(notice).toBe('')
})
