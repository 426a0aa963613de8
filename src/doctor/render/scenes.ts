import {
  type EventOf,
  eventsOf,
  type ProtocolProblem,
  type ViewEvent,
} from '../../sandbox/index.js'
import type { Facts } from '../facts.js'
import type { Fault } from '../rule.js'
import type { RenderFacts, Scene, Snapshot, Visit } from './facts.js'
import { valuesIn } from './result-values.js'

type Scenes = (Scene | undefined)[]
type Found = Fault | false | undefined

/** Failures that come from the browser's being headless, or that harm nobody. */
const NOT_THE_WIDGETS =
  /ResizeObserver loop|webgl|webgpu|NotSupportedError|NotFoundError: Requested device|AbortError|user (gesture|activation)|play\(\) failed/i

/** In any language, a page of a few words that trail off is waiting too. */
const WAITING =
  /\b(loading|waiting|fetching|connecting|initiali[sz]ing|please wait)\b|^[^.…]{1,40}(…|\.{3})\s*$/i

/** Makes a rule's `check` from a look at one rendering. Its faults get the widget as their target. */
export function eachRender(
  check: (render: RenderFacts) => Found | Found[],
): (facts: Facts) => Fault[] {
  return ({ renders }) =>
    renders.flatMap((render) =>
      [check(render)].flat().flatMap((fault) => (fault ? { target: render.uri, ...fault } : [])),
    )
}

/** The scenes that any user gets: the load, a real call, and clicks. */
export function usualScenes({ start, waiting, late, main, clicks }: RenderFacts): Scenes {
  return [start, waiting, late, main, ...clicks]
}

export function scenesOf(visit: Visit | undefined): Scene[] {
  return visit ? [visit.shown, ...visit.clicks] : []
}

export function eventsIn<Type extends ViewEvent['type']>(
  scenes: Scenes,
  type: Type,
): EventOf<Type>[] {
  return scenes.flatMap((scene) => eventsOf(scene?.events ?? [], type))
}

/** Whether a request of that method got a result or an error. */
export function isAnswered(events: readonly ViewEvent[], method: string): boolean {
  return eventsOf(events, 'message').some((it) => it.method === method && it.kind !== 'request')
}

export function refusalsIn(scenes: Scenes, ...problems: ProtocolProblem[]): EventOf<'protocol'>[] {
  return eventsIn(scenes, 'protocol').filter(({ problem }) => problems.includes(problem))
}

/** The parameters of each such message from the widget. */
export function sentIn(scenes: Scenes, method: string): Record<string, unknown>[] {
  return eventsIn(scenes, 'message')
    .filter(
      (event) =>
        event.direction === 'to-host' && event.method === method && event.duration === undefined,
    )
    .map(({ message }) => Object(Object(message).params))
}

export function reached(scene: Scene | undefined, step: EventOf<'step'>['step']): boolean {
  return eventsIn([scene], 'step').some((event) => event.step === step)
}

/** Whether the widget had its scripts, its data and time enough, so that what it lacks is its fault. */
export function canJudgeContent(scene: Scene | undefined): scene is Scene {
  return !!scene && !scene.timedOut && lackedOnly(scene, 'style')
}

/** Whether the page looked as it would in a real host, even if some of its data was missing. */
export function canJudgeLook(scene: Scene | undefined): scene is Scene {
  return !!scene && !scene.timedOut && lackedOnly(scene, 'data')
}

export function lackedOnly(scene: Scene | undefined, harmless: Scene['withheld'][number]): boolean {
  return scene?.withheld.every((need) => need === harmless) ?? false
}

/** The errors that the widget did not handle. Some frameworks catch them, and only log them. */
export function crashesIn(scenes: Scenes): string[] {
  const supplied = scenes.filter((scene) => lackedOnly(scene, 'style'))
  const thrown = eventsIn(supplied, 'error').map(({ message }) => message)
  const logged = eventsIn(supplied, 'console')
    .filter(({ level, text }) => level === 'error' && /^(Type|Reference|Range)Error: /.test(text))
    .map(({ text }) => text)
  return [...new Set([...thrown, ...logged])].filter((message) => !NOT_THE_WIDGETS.test(message))
}

/** The values of the result that a scene shows, and that the page did not show without it. */
export function dataShown({ result, waiting }: RenderFacts, scene: Snapshot | undefined): string[] {
  if (!result || !scene) return []
  const [before, now] = [waiting?.text.toLowerCase() ?? '', scene.text.toLowerCase()]
  return valuesIn(result).filter(
    (value) => now.includes(value.toLowerCase()) && !before.includes(value.toLowerCase()),
  )
}

/** A short page that says that it is loading, or spins. */
export function looksBusy({ text, spins }: Snapshot): boolean {
  return spins || (text.length < 300 && WAITING.test(text))
}

/** When it happened, for the middle of a sentence. */
export function occasionOf(scene: Scene | undefined): string {
  return scene && 'control' in scene ? ` after a click on ${scene.control}` : ''
}

/** Whether the widget was inline, where its height is its own to report. */
export function isInline(scene: Scene | undefined): boolean {
  return eventsIn([scene], 'display-mode').every(({ mode }) => mode === 'inline')
}
