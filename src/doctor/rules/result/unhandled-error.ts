import {
  failureFieldsOf,
  mentions,
  TOOL_RESULT,
  toolsBehind,
  type ViewFacts,
} from '../../../analysis/app/facts.js'
import type { Facts } from '../../facts.js'
import type { Fault, Rule } from '../../rule.js'
import { eachView } from '../each-view.js'

export const unhandledError: Rule = {
  id: 'result/unhandled-error',
  severity: 'warning',
  summary: 'A widget that waits for a result also handles a failed and a cancelled call.',
  layers: ['source', 'wire'],
  check: eachView((view, facts) => {
    if (view.client) return checkClient(view)
    const handler = view.handlers.find(({ method }) => method === TOOL_RESULT)
    if (
      !handler ||
      view.coverage !== 'all' ||
      !mentions(view, 'structuredContent', 'content', '_meta')
    )
      return []
    if (!mentions(view, 'isError') && !handler.showsBadJson && !readsFailureField(view, facts)) {
      return [
        {
          at: handler.at,
          message:
            'The widget never looks at isError, so a failed call leaves it loading, or crashes it on missing data.',
          fix: "Show the result's text when isError is set, and a cancelled state from ontoolcancelled.",
        },
      ]
    }
    if (
      mentions(
        view,
        'ontoolcancelled',
        'toolcancelled',
        'tool-cancelled',
        'ui/notifications/tool-cancelled',
      )
    )
      return []
    return [
      {
        at: handler.at,
        severity: 'note',
        message:
          'The widget does not handle a cancelled call, after which no result comes and it keeps loading.',
        fix: 'Show a cancelled state from ontoolcancelled.',
      },
    ]
  }),
}

function readsFailureField(view: ViewFacts, facts: Facts): boolean {
  return view.reads
    .flatMap(({ sources }) => sources)
    .some((source) => {
      const [part, field = ''] = source.path
      const isData = source.tool === 'linked' && part === 'structuredContent'
      return isData && toolsBehind(source, view, facts).flatMap(failureFieldsOf).includes(field)
    })
}

/** The client tells of both in `notice`, but it is the widget that has to show it. */
function checkClient(view: ViewFacts): Fault[] {
  if (view.coverage !== 'all' || !mentions(view, 'data') || mentions(view, 'notice', 'error'))
    return []
  return [
    {
      at: view.client?.at,
      message: 'The widget never looks at notice or error, so a failed call leaves it loading.',
      fix: 'Show notice.text, which also tells of loading and of a cancelled call.',
    },
  ]
}
