import {
  get,
  INITIALIZE,
  isAbsent,
  itemsOf,
  optionsOf,
  sentAs,
  settingsOf,
  stringOf,
  type Value,
} from '../../../analysis/app/facts.js'
import type { Fault, Rule } from '../../rule.js'
import { excerpt, listOf } from '../../wording.js'
import { eachView } from '../each-view.js'

const MODES = ['inline', 'fullscreen', 'pip']

export const displayMode: Rule = {
  id: 'host/display-mode',
  severity: 'warning',
  summary: 'A widget asks only for display modes that it declared and that the host offers.',
  layers: ['source', 'wire'],
  check: eachView((view) => {
    const lists = [
      ...view.apps.map(({ capabilities }) => capabilities),
      ...sentAs(view, INITIALIZE).map(({ params }) => get(params, 'appCapabilities')),
      ...settingsOf(view),
    ].map((holder) => get(holder, 'availableDisplayModes'))
    const declared = lists.flatMap(itemsOf)
    const isKnown =
      lists.every((list) => isAbsent(list) || (list.kind === 'array' && !list.open)) &&
      declared.every(stringOf)
    return [
      ...declared.flatMap((item) => checkName(item, 'so Claude refuses the handshake')),
      ...sentAs(view, 'ui/request-display-mode').flatMap((request): Fault[] => {
        const { params, at, isOnLoad, isCaught } = request
        const modes = optionsOf(get(params, 'mode'))
        const misnamed = modes.flatMap((mode) => checkName(mode, 'so the request fails'))
        if (misnamed.length > 0) return misnamed
        const undeclared = modes
          .map(stringOf)
          .find((mode) => mode && mode !== 'inline' && !declared.map(stringOf).includes(mode))
        if (undeclared && isKnown && view.coverage !== 'part') {
          return [
            {
              at,
              subject: undeclared,
              message: `The widget asks for ${undeclared} without declaring it, so a strict host does not grant it.`,
              fix: view.apps.some(({ kind }) => kind === 'client')
                ? `Pass displayModes: ["inline", "${undeclared}"] to connect().`
                : `Add availableDisplayModes: ["inline", "${undeclared}"] to the App's capabilities.`,
            },
          ]
        }
        if (view.coverage !== 'all' || view.readsHostModes || (isOnLoad && isCaught)) return []
        return [
          {
            at,
            message:
              'The widget asks for a display mode without checking that the host has it, so the control is dead in VS Code and Cursor.',
            fix: view.client
              ? 'Offer it only if can.fullscreen or can.pip is true, and use the mode that comes back.'
              : 'Offer it only if getHostContext()?.availableDisplayModes includes the mode, and use the mode that comes back.',
          },
        ]
      }),
    ]
  }),
}

function checkName(mode: Value, effect: string): Fault[] {
  const name = stringOf(mode)
  if (name === undefined || MODES.includes(name)) return []
  return [
    {
      at: mode.at,
      subject: name,
      message: `"${excerpt(name)}" is not a display mode, ${effect}.`,
      fix: `Use ${listOf(MODES, 'disjunction')}.`,
    },
  ]
}
