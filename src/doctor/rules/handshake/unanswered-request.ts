import { mentions } from '../../../analysis/app/facts.js'
import { canJudgeContent, eachRender, isAnswered } from '../../render/scenes.js'
import type { Rule } from '../../rule.js'
import { eachView } from '../each-view.js'

const TEARDOWN = 'ui/resource-teardown'
const REQUESTS = [TEARDOWN, 'ping', 'tools/call', 'tools/list']
const FIX = 'Post { jsonrpc: "2.0", id, result: {} } with the id of the request.'

const inCode = eachView((view) => {
  if (view.apps.length > 0 || view.coverage !== 'all' || view.writesAnswers) return []
  const handled = view.handlers.filter(({ method }) => REQUESTS.includes(method))
  // Its name may also be the key of a table, or be given to a helper.
  const named = mentions(view, TEARDOWN) ? [{ method: TEARDOWN, at: view.listeners[0]?.at }] : []
  return (handled.length > 0 ? handled : named).map(({ method, at }) => ({
    at,
    subject: method,
    message: `${method} is a request, with an id. The widget never answers it, so the host waits until it gives up.`,
    fix: FIX,
  }))
})

const inBrowser = eachRender(
  ({ closing }) =>
    canJudgeContent(closing) &&
    !isAnswered(closing.events, TEARDOWN) && {
      subject: TEARDOWN,
      message: `The widget did not answer ${TEARDOWN}, so the host waits until it gives up.`,
      fix: FIX,
    },
)

export const unansweredRequest: Rule = {
  id: 'handshake/unanswered-request',
  severity: 'warning',
  summary: "A widget answers the host's requests.",
  layers: ['source', 'wire', 'browser'],
  check: (facts) => [...inCode(facts), ...inBrowser(facts)],
}
