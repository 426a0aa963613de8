import type { FrameLocator } from 'playwright-core'
import { vi } from 'vitest'
import { launchBrowser } from '../../src/sandbox/launch-browser.js'
import type { CleanUp } from './background.js'

/** An open widget, in whichever host and browser. */
export interface View {
  /** Clicks the first element that matches. */
  click(xpath: string): Promise<void>
  /** Runs `read` in the widget's frame. */
  evaluate<T, A>(read: (argument: A) => T, argument?: A): Promise<T>
}

/** It catches a hang, and measures nothing. */
const PATIENCE = 120_000

/** Runs `check` until it does not throw. */
export const eventually = <T>(check: () => Promise<T>) =>
  vi.waitFor(check, { timeout: PATIENCE, interval: 200 })

export const viewOf = (frame: FrameLocator): View => ({
  click: (xpath) => frame.locator(`xpath=${xpath}`).first().click(),
  evaluate: (read, argument) =>
    frame.locator(':root').evaluate(`(${read})(${JSON.stringify(argument)})`),
})

/** A page of Chromium that can reach only this machine. It is high, so that no host has to scroll. */
export async function openPage(cleanUp: CleanUp) {
  const browser = await launchBrowser({
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1'],
  })
  cleanUp(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 1280, height: 1400 } })
  page.setDefaultTimeout(PATIENCE)
  return page
}
