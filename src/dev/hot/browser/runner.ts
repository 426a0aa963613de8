import type { HotPayload } from 'vite'
import {
  createDefaultImportMeta,
  type FetchResult,
  ModuleRunner,
  type ModuleRunnerContext,
  normalizeModuleId,
} from 'vite/module-runner'
import { type Piece, type PluginEvent, VITE_CLIENT_URL } from '../protocol.js'
import { evaluate } from './evaluate.js'
import type { Pieces } from './pieces.js'
import { removeStyle, updateStyle } from './styles.js'

export interface RunnerListeners {
  /** A module called `import.meta.hot.send` or `invalidate`. */
  onEvent(event: PluginEvent): void
  /** An updated module threw. */
  onError(error: Error): void
}

/** Vite's module runner, served from the pieces in this page: no import waits for the host. */
export function createRunner(pieces: Pieces, listeners: RunnerListeners): ModuleRunner {
  function fetchModule(
    url: string,
    _importer: string,
    { cached }: { cached: boolean },
  ): FetchResult {
    if (cached) return { cache: true }
    if (!pieces.has(url)) return { externalize: url, type: 'network' }
    return { code: '', file: null, id: normalizeModuleId(url), url, invalidate: true }
  }

  return new ModuleRunner(
    {
      sourcemapInterceptor: false,
      createImportMeta: (path) => createDefaultImportMeta(path.replace('\0', '')),
      hmr: {
        logger: {
          debug() {},
          error: (error) => typeof error === 'string' || listeners.onError(error),
        },
      },
      transport: {
        connect() {},
        send(payload) {
          if (payload.type === 'custom') listeners.onEvent(payload)
        },
        async invoke(payload: HotPayload) {
          const { name, data } = (payload as PluginEvent).data as {
            name: string
            data: Parameters<typeof fetchModule>
          }
          return { result: name === 'fetchModule' ? fetchModule(...data) : [] }
        },
      },
    },
    {
      runExternalModule: (url) => import(/* @vite-ignore */ url),
      runInlinedModule(context, _code, { url }) {
        const piece = pieces.get(url) as Piece
        return evaluate(piece, linked(piece, context))
      },
    },
  )
}

/** Makes a module's imports behave as they do in a browser that runs Vite's own client. */
function linked(piece: Piece, context: ModuleRunnerContext): ModuleRunnerContext {
  const meta = context.__vite_ssr_import_meta__
  const urlOf = (specifier: string): string => piece.imports[specifier] ?? specifier
  const client = {
    createHotContext: () => meta.hot,
    injectQuery: (url: string) => url,
    updateStyle: (id: string, css: string) => updateStyle(piece.url, id, css),
    removeStyle,
  }
  return {
    ...context,
    __vite_ssr_dynamic_import__: (specifier) =>
      context.__vite_ssr_dynamic_import__(urlOf(String(specifier))),
    async __vite_ssr_import__(specifier, metadata) {
      if (specifier === VITE_CLIENT_URL) return client
      const exports = await context.__vite_ssr_import__(urlOf(specifier), metadata)
      const missing = metadata?.importedNames?.find((name) => !(name in exports))
      if (missing === undefined) return exports
      throw new SyntaxError(
        `${specifier.replace(/^\/|\?.*/g, '')} has no export named "${missing}".`,
      )
    },
  }
}
