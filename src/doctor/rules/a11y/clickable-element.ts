import type { Rule } from '../../rule.js'
import { eachView } from '../each-view.js'

const INERT = /^(div|span|li|td|tr|th|p|img|svg|section|article|h[1-6])$/

export const clickableElement: Rule = {
  id: 'a11y/clickable-element',
  severity: 'note',
  summary: 'What can be clicked can be reached by keyboard.',
  layers: ['source', 'wire'],
  check: eachView((view) =>
    view.elements
      .filter(
        ({ tag, attributes, isOpen }) =>
          INERT.test(tag) &&
          attributes.has('onclick') &&
          !isOpen &&
          !['tabindex', 'role', 'aria-hidden', 'onkeydown'].some((name) => attributes.has(name)),
      )
      .map(({ tag, at }) => ({
        at,
        message: `This <${tag}> has a click handler, but a keyboard cannot reach it.`,
        fix: 'Use a <button> or a link.',
      })),
  ),
}
