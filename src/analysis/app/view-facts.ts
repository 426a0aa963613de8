import type { Location, Span, Value } from '../js/value.js'
import type { Framework } from './frameworks.js'
import type { ResourceFacts } from './server-facts.js'

/** What one widget's HTML, scripts and styles do, read from its source or from the served page. */
export interface ViewFacts {
  layer: 'source' | 'wire'
  /** The widget's URI where it is known, else its entry file. Findings carry it as their target. */
  target: string
  /** The resources that serve it. Empty where source could not tie it to one. */
  resources: ResourceFacts[]
  at?: Location
  /** A bundler has yet to process it, so relative paths and bare imports will be resolved. */
  awaitsBundler: boolean
  /**
   * How much of its own code was read, and so what the lack of something proves.
   * `bridge`: in a bundle, what uses the SDK. `part`: unread code may talk to the host.
   */
  coverage: 'all' | 'bridge' | 'part'
  /** False where a package, a CDN or a compiler adds styles. */
  allStylesKnown: boolean
  /** Every name and word in its markup and in code that can run. Comments do not count. */
  words: Set<string>
  /** The framework that makes its page. */
  framework?: Framework
  apps: AppFacts[]
  /** Set where it connects through `create-mcp-app/widget`. */
  client?: ClientFacts
  connects: ConnectFacts[]
  sent: SentMessage[]
  handlers: HandlerFacts[]
  replacedHandlers: ReplacedHandler[]
  listeners: ListenerFacts[]
  /** Its own code makes something that may be the answer to a request. */
  writesAnswers: boolean
  toolCalls: ToolCall[]
  /** The fields that it reads from the promise of an answer. */
  unawaited: { field: string; at?: Span }[]
  misuses: Misuse[]
  reads: FieldRead[]
  htmlSinks: HtmlSink[]
  apis: ApiUse[]
  loads: Load[]
  /** The loads whose URL comes from a tool's data. */
  dataLoads: (Pick<Load, 'kind' | 'mayBeFrame' | 'at'> & { source: ResultPath })[]
  contextReads: ContextRead[]
  /** It looks at the display modes that the host offers. */
  readsHostModes: boolean
  /** It calls `getHostContext()` other than on a change. */
  readsFirstContext: boolean
  bareImports: { specifier: string; at?: Span }[]
  syntaxErrors: { message: string; at?: Span }[]
  secrets: { kind: string; isCertain: boolean; at?: Span }[]
  elements: ElementFacts[]
  styles: StyleFacts[]
}

/** A `connect(tool, options)`. */
export interface ClientFacts {
  /** The tool that opens the widget. */
  tool: Value
  appliesTheme: boolean
  /** Its `parse` option makes the data, in place of `structuredContent`. */
  parsesItself: boolean
  at?: Span
}

/** A `new App(info, capabilities, options)`, a `useApp()`, or the client's `Bridge` or `connect()`. */
export interface AppFacts {
  kind: 'class' | 'hook' | 'bridge' | 'client'
  info: Value
  capabilities: Value
  options: Value
  /** Where one more option would go, and the white space that would follow it. */
  optionSlot?: { at: Span; separator: string | undefined }
  at?: Span
}

export interface ConnectFacts {
  /** Another connection is sure to have been made already. */
  isRepeat: boolean
  at?: Span
}

/** When something runs, relative to the handshake. */
export type Phase = 'before' | 'during' | 'after' | 'unknown'

/** A message to the host, through an `App` method or a `postMessage` of the widget's own. */
export interface SentMessage {
  method: Value
  params: Value
  /** All that a hand-written bridge posts, and how. Absent for the SDK's messages. */
  envelope?: { message: Value; isSerialized: boolean; reachesHost: boolean }
  /** Where the keys of `params` are written, for `ui/initialize`. */
  keys?: Map<string, Span>
  phase: Phase
  /** A refusal is caught. */
  isCaught: boolean
  /** It is sent on partial tool input. */
  isOnPartialInput: boolean
  /** It is sent as the page or a component loads, and not by a control. */
  isOnLoad?: boolean
  /** For a method of the client, the key of `can` that says whether the host offers it. */
  ability?: string
  at?: Span
}

/** Code that waits for a method from the host. */
export interface HandlerFacts {
  method: string
  phase: Phase
  /** It parses the result's text as JSON, and does more than log where that fails. */
  showsBadJson?: boolean
  at?: Span
}

/** An `on…` property that is assigned in two places, both of which run. */
export interface ReplacedHandler {
  name: string
  other: Span
  at: Span
}

/** A call of a tool whose name is known. */
export interface ToolCall {
  name: string
  arguments: Value
  at?: Span
}

/** A read of a path in the host's context. */
export interface ContextRead {
  path: string[]
  /** It is read from nothing else. */
  isSure: boolean
  /** The paths that stand beside it in a `??` or `||`. */
  alternatives: string[][]
  /** The same for the reads in one function. */
  scope: object
  at?: Span
}

/** A `message` listener on the window. */
export interface ListenerFacts {
  checksSender: boolean
  at?: Span
}

/** A use of the SDK that cannot work. */
export interface Misuse {
  kind:
    | 'unknown-member'
    | 'handler-called'
    | 'unknown-event'
    | 'hook-as-app'
    | 'closed-on-unmount'
    | 'not-on-widget'
    | 'takes-text'
  name: string
  at?: Span
}

/** A place in a tool's result. `[]` stands for any item of an array. */
export interface ResultPath {
  /** `linked`: the call that opened the widget; `input`: its arguments. Else a name that it called. */
  tool: 'linked' | 'input' | Value
  path: string[]
}

export interface FieldRead {
  /** Every result that the value may come from. */
  sources: ResultPath[]
  /** The code expects that it may be missing: it tests it, or tries another field. */
  isProbe: boolean
  at?: Span
}

/** A place where tool data is parsed as HTML. */
export interface HtmlSink {
  name: string
  /** The unescaped fields. Empty where a component's template hides which they are. */
  sources: ResultPath[]
  at?: Span
}

/** A use of a browser API that the frame may refuse. */
export interface ApiUse {
  kind:
    | 'storage'
    | 'dialog'
    | 'popup'
    | 'eval'
    | 'submit'
    | 'openai'
    | 'camera'
    | 'microphone'
    | 'geolocation'
    | 'clipboardWrite'
  name: string
  /** A throw is caught. */
  isCaught: boolean
  /** It runs only on some branch, as a fallback or after a feature test does. */
  isConditional: boolean
  at?: Span
}

export interface Load {
  kind: 'script' | 'style' | 'image' | 'font' | 'media' | 'connect' | 'frame' | 'base' | 'worker'
  /** Its element is not known, and `kind` is a guess. */
  mayBeFrame?: boolean
  /** As far as it is known: `isWhole` is false when only its start is. */
  url: string
  isWhole: boolean
  /** False where it is one of several values, or only looks like something that gets loaded. */
  isCertain: boolean
  /** A bundler would resolve it, as it does a page's scripts but not a `fetch`. */
  isBundlerInput: boolean
  at?: Span
}

/** An element in the page, in a component, or built by a script. */
export interface ElementFacts {
  tag: string
  /** By HTML name, whatever the framework's spelling: `class`, `for`, `onclick`. */
  attributes: Map<string, Value>
  /** It may have more attributes or content than we saw. */
  isOpen: boolean
  /** It holds text, or something that may be text. */
  hasText: boolean
  /** The tags around it, innermost first, as far as its own file shows. */
  parents: string[]
  at?: Span
}

/** One declaration, from a stylesheet, a `style` attribute, a utility class or a script. */
export interface StyleFacts {
  /** Empty for a style that is set on an element. */
  selector: string
  property: string
  value: string
  /** The other declarations of its block. */
  block: Map<string, string>
  /** The at-rules around it, or the tests and names in a script that it depends on. */
  conditions: string[]
  at?: Span
}
