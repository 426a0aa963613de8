import type { ModuleRunnerContext } from 'vite/module-runner'
import type { Piece } from '../protocol.js'
import { nameComment } from './pieces.js'

type ModuleFunction = (context: ModuleRunnerContext) => Promise<void>

const compiled = new WeakMap<Piece, ModuleFunction>()

/** Hosts forbid `eval`, but allow inline scripts. This one hands back the module as a function. */
export function evaluate(piece: Piece, context: ModuleRunnerContext): Promise<void> {
  if (!compiled.has(piece)) {
    const script = document.createElement('script')
    const parameters = Object.keys(context).join()
    // The server's source maps allow for this one line before the code.
    script.textContent = `"use strict";document.currentScript.run = async function ({${parameters}}) {\n${piece.code}\n}\n${nameComment(piece)}`
    document.head.append(script)
    script.remove()
    const run: ModuleFunction | undefined = Reflect.get(script, 'run')
    if (!run) throw new SyntaxError(`The browser cannot run ${piece.url}.`)
    compiled.set(piece, run)
  }
  return (compiled.get(piece) as ModuleFunction).call(undefined, context)
}
