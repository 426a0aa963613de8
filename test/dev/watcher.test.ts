import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { Watcher } from '../../src/dev/watcher.js'
import { tempFolder } from '../support/temp.js'

/** Lets the file system's threads finish their step, so that each turn is one step of the scan. */
async function nextTurn() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5)
  await setImmediate()
}

test.each(['app/inside.ts', 'outside.ts'])(
  'a save of %s is reported, at whichever step of the first scan it falls',
  async (name) => {
    for (let turns = 0; turns < 12; turns++) {
      const top = tempFolder({ 'app/inside.ts': 'old', 'outside.ts': 'old' })
      const file = join(top, name)
      // File times come from a coarser clock, so the start keeps its distance from both writes.
      const since = Date.now() + 20
      await setTimeout(40)
      const reported = new Set()
      const watcher = new Watcher(join(top, 'app'), since, (_, path) => reported.add(path), console)
      onTestFinished(() => watcher.close())
      watcher.include([join(top, 'outside.ts')])

      for (let turn = 0; turn < turns; turn++) await nextTurn()
      writeFileSync(file, 'new')
      await expect.poll(() => [...reported], { message: `after ${turns} turns` }).toEqual([file])
    }
  },
)
