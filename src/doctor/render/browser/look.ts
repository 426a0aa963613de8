import type { Look } from '../facts.js'
import { runAxe } from './axe.js'
import { finishAnimations, labelOf, textNodesOf, visibleElements } from './elements.js'

const CLEAR = 'rgba(0, 0, 0, 0)'

export function look(): Look {
  finishAnimations()
  const visible = visibleElements()
  const characters = new Map<string, number>()
  const withText = visible.filter((element) => textNodesOf(element).length > 0)
  // A button or a badge may well keep its colours in both themes.
  const plain = withText.filter((element) => !isOnPatch(element))
  for (const element of plain.length > 0 ? plain : withText) {
    const { color } = getComputedStyle(element)
    for (const { length } of textNodesOf(element))
      characters.set(color, (characters.get(color) ?? 0) + length)
  }
  const [commonest] = [...characters].sort(([, a], [, b]) => b - a)
  const wide = visible.filter((element) => element.clientWidth > innerWidth * 0.8)
  const background = [document.documentElement, ...wide].map(backgroundOf).find(Boolean)
  return {
    palette: commonest ? `${commonest[0]} on ${background ?? 'nothing'}` : '',
    isTransparent: background === undefined,
    scheme: rootScheme(),
  }
}

/** Whether the nearest background behind it covers less than half of the page. */
function isOnPatch(element: Element | null): boolean {
  if (!element || element === document.body) return false
  if (!backgroundOf(element)) return isOnPatch(element.parentElement)
  return areaOf(element) < areaOf(document.body) / 2
}

function areaOf(element: Element): number {
  const { width, height } = element.getBoundingClientRect()
  return width * height
}

function backgroundOf(element: Element): string | undefined {
  const { backgroundColor, backgroundImage } = getComputedStyle(element)
  if (backgroundImage !== 'none') return backgroundImage.slice(0, 200)
  return backgroundColor === CLEAR ? undefined : backgroundColor
}

/** Style, a meta tag and the user's preference all have a say, so the browser is asked. */
function rootScheme(): Look['scheme'] {
  const sample = document.documentElement.appendChild(document.createElement('mcp-app-sample'))
  sample.style.color = 'light-dark(black, white)'
  const { color } = getComputedStyle(sample)
  sample.remove()
  return color === 'rgb(0, 0, 0)' ? 'light' : 'dark'
}

export async function faintText(backdrop: string): Promise<Look['faintText']> {
  // Axe takes a transparent page to be white, where a host shows the chat behind it.
  const { style } = document.documentElement
  const { backgroundColor } = style
  if (![document.documentElement, document.body].some(backgroundOf))
    style.backgroundColor = backdrop
  finishAnimations()
  const { violations, incomplete } = await runAxe({ runOnly: ['color-contrast'] })
  style.backgroundColor = backgroundColor
  // Axe is unsure of text in the very colour of its background.
  const unseen = incomplete
    .flatMap(({ nodes }) => nodes)
    .filter(({ any }) => any[0]?.data?.messageKey === 'equalRatio')
  return [...violations.flatMap(({ nodes }) => nodes), ...unseen]
    .flatMap(({ element, any: [check] }) => {
      const { contrastRatio: ratio, fgColor: color, bgColor: background } = check?.data ?? {}
      return element && color ? { text: labelOf(element), ratio, color, background } : []
    })
    .sort((a, b) => a.ratio - b.ratio)
}
