// What rules read: the facts' types, and questions about them. It loads no parser.

export * from '../js/value.js'
export {
  hasWidget,
  htmlOf,
  isHiddenFromModel,
  isOpenAiWidget,
  isSameUri,
  isUnlinked,
  isWidget,
  linkedUris,
  linkKeysOf,
  linkOf,
  mayBeSameUri,
  nameOf,
  pageItemOf,
  SKYBRIDGE_MIME_TYPE,
  toolsLinkingTo,
  urisUnderUi,
  widgetUrisIn,
} from './links.js'
export { isLocalUrl, isTrustedLocally } from './local-hosts.js'
export type * from './server-facts.js'
export type { SharedInstance } from './source/hazards/shared-instances.js'
export type { SourceFacts } from './source/index.js'
export { textsOf } from './view/attributes.js'
export { DIRECTIVES, isBlocked, originOf } from './view/policy.js'
export {
  CONTEXT_CHANGED,
  EVENTS,
  HOST_METHODS,
  INITIALIZE,
  INITIALIZED,
  PROTOCOL_VERSION,
  RESULT_KEYS,
  SENDERS,
  SIZE_CHANGED,
  TOOL_RESULT,
  VIEW_METHODS,
} from './view/protocol.js'
export {
  capabilityCheck,
  checksCapabilities,
  hasBridge,
  isAutoResizeOff,
  isChatGptOnly,
  isMeasuredBySdk,
  maySend,
  mentions,
  reportsSizeItself,
  sentAs,
  serversOf,
  settingsOf,
  toolsBehind,
  warningIfNoResource,
} from './view/questions.js'
export { secretsIn, secretVariablesIn } from './view/secrets.js'
export { isForInline, isInUse, isRoot, plainValue, subjectOf } from './view/selectors.js'
export {
  declaredAt,
  failureFieldsOf,
  fieldName,
  mayAnswerInJson,
  shapesAt,
  successesOf,
  valuesAt,
} from './view/shapes.js'
export { HOST_VARIABLES, lightnessOf, variablesIn } from './view/theme.js'
export type * from './view-facts.js'
export { shortWidgetName, versionIn, withoutVersion } from './widget-uri.js'
export type * from './wire-facts.js'
