import type { Rule } from '../rule.js'
import { clickableElement } from './a11y/clickable-element.js'
import { focusHidden } from './a11y/focus-hidden.js'
import { missingName } from './a11y/missing-name.js'
import { bareImport } from './bundle/bare-import.js'
import { localhostUrl } from './bundle/localhost-url.js'
import { relativeUrl } from './bundle/relative-url.js'
import { scriptSyntax } from './bundle/script-syntax.js'
import { blockedScheme } from './csp/blocked-scheme.js'
import { usesEval } from './csp/eval.js'
import { undeclaredOrigin } from './csp/undeclared-origin.js'
import { actsOnPartialInput } from './handshake/acts-on-partial-input.js'
import { connectsTwice } from './handshake/connects-twice.js'
import { earlyCall } from './handshake/early-call.js'
import { initializeShape } from './handshake/initialize-shape.js'
import { lateHandler } from './handshake/late-handler.js'
import { messageShape } from './handshake/message-shape.js'
import { missingInitialized } from './handshake/missing-initialized.js'
import { neverConnects } from './handshake/never-connects.js'
import { sdkMisuse } from './handshake/sdk-misuse.js'
import { unknownMethod } from './handshake/unknown-method.js'
import { displayMode } from './host/display-mode.js'
import { nestedFrame } from './host/nested-frame.js'
import { needsOpenAi } from './host/openai-only.js'
import { singleField } from './host/single-field.js'
import { uncheckedCapability } from './host/unchecked-capability.js'
import { unsupportedFeature } from './host/unsupported-feature.js'
import { toolNotVisible } from './link/tool-not-visible.js'
import { unknownTool } from './link/unknown-tool.js'
import { missingStructuredContent } from './result/missing-structured-content.js'
import { unhandledError } from './result/unhandled-error.js'
import { unknownField } from './result/unknown-field.js'
import { dialog } from './sandbox/dialog.js'
import { download } from './sandbox/download.js'
import { externalLink } from './sandbox/external-link.js'
import { formSubmit } from './sandbox/form-submit.js'
import { permission } from './sandbox/permission.js'
import { storage } from './sandbox/storage.js'
import { uncheckedMessage } from './security/unchecked-message.js'
import { unsafeHtml } from './security/unsafe-html.js'
import { widgetSecret } from './security/widget-secret.js'
import { autoResizeOff } from './size/auto-resize-off.js'
import { fixedWidth } from './size/fixed-width.js'
import { invalidReport } from './size/invalid-report.js'
import { neverReported } from './size/never-reported.js'
import { noHeight } from './size/no-height.js'
import { viewportHeight } from './size/viewport-height.js'
import { fixedTextColor } from './theme/fixed-text-color.js'
import { ignoresHost } from './theme/ignores-host.js'
import { noFallback } from './theme/no-fallback.js'
import { unknownVariable } from './theme/unknown-variable.js'

/** The rules that read a widget's HTML, scripts and styles. */
export const viewRules: Rule[] = [
  autoResizeOff,
  neverReported,
  invalidReport,
  viewportHeight,
  noHeight,
  fixedWidth,
  neverConnects,
  initializeShape,
  missingInitialized,
  lateHandler,
  earlyCall,
  connectsTwice,
  unknownMethod,
  messageShape,
  sdkMisuse,
  actsOnPartialInput,
  undeclaredOrigin,
  usesEval,
  blockedScheme,
  storage,
  dialog,
  formSubmit,
  externalLink,
  download,
  permission,
  scriptSyntax,
  relativeUrl,
  localhostUrl,
  bareImport,
  fixedTextColor,
  ignoresHost,
  unknownVariable,
  noFallback,
  clickableElement,
  focusHidden,
  missingName,
  unsafeHtml,
  widgetSecret,
  uncheckedMessage,
  needsOpenAi,
  uncheckedCapability,
  displayMode,
  nestedFrame,
  singleField,
  unsupportedFeature,
  unknownTool,
  toolNotVisible,
  missingStructuredContent,
  unknownField,
  unhandledError,
]
