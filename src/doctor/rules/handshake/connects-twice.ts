import type { Rule } from '../../rule.js'
import { eachView } from '../each-view.js'

export const connectsTwice: Rule = {
  id: 'handshake/connects-twice',
  severity: 'error',
  summary: 'A page makes one connection.',
  layers: ['source', 'wire'],
  check: eachView((view) =>
    view.connects
      .filter(({ isRepeat }) => isRepeat)
      .map(({ at }) => ({
        at,
        message:
          'The page is already connected when this connect() runs. A second call on one App throws, and a second App may never get the result.',
        fix: 'Keep one App and one connect() for the page. useApp() connects by itself.',
      })),
  ),
}
