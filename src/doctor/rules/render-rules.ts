import type { Rule } from '../rule.js'
import { axeViolation } from './a11y/axe.js'
import { keyboardUse } from './a11y/keyboard.js'
import { hangs } from './bundle/hangs.js'
import { missingFile } from './bundle/missing-file.js'
import { scriptError } from './bundle/script-error.js'
import { blockedEval } from './csp/blocked-eval.js'
import { blockedRequest } from './csp/blocked-request.js'
import { missedResult } from './handshake/missed-result.js'
import { notFinished } from './handshake/not-finished.js'
import { notStarted } from './handshake/not-started.js'
import { protocolVersion } from './handshake/protocol-version.js'
import { refusedMessage } from './handshake/refused-message.js'
import { repeatedHandshake } from './handshake/repeated.js'
import { sentEarly } from './handshake/sent-early.js'
import { toolsUnanswered } from './handshake/tools-unanswered.js'
import { trustsPartialInput } from './handshake/trusts-partial-input.js'
import { assumesCapability } from './host/assumes-capability.js'
import { failsThere } from './host/fails-there.js'
import { modeRequest } from './host/mode-request.js'
import { needsMeta } from './host/needs-meta.js'
import { openaiGlobal } from './host/openai-global.js'
import { refusedCall } from './link/refused-call.js'
import { handlerThrows } from './result/handler-throws.js'
import { noFailureState } from './result/no-failure-state.js'
import { notShown } from './result/not-shown.js'
import { showsUndefined } from './result/shows-undefined.js'
import { blockedAction } from './sandbox/blocked-action.js'
import { needsStorage } from './sandbox/needs-storage.js'
import { refusalUnhandled } from './sandbox/refusal-unhandled.js'
import { forgedResult } from './security/forged-result.js'
import { liveMarkup } from './security/live-markup.js'
import { collapsed } from './size/collapsed.js'
import { followsFrame } from './size/follows-frame.js'
import { notSent } from './size/not-sent.js'
import { overflow } from './size/overflow.js'
import { wrongHeight } from './size/wrong-height.js'
import { changeThrows } from './theme/change-throws.js'
import { lowContrast } from './theme/low-contrast.js'
import { notFollowed } from './theme/not-followed.js'
import { opaqueBackdrop } from './theme/opaque-backdrop.js'

/** The rules that read what a widget did in our host. */
export const renderRules: Rule[] = [
  axeViolation,
  keyboardUse,
  hangs,
  missingFile,
  scriptError,
  blockedEval,
  blockedRequest,
  missedResult,
  notFinished,
  notStarted,
  protocolVersion,
  refusedMessage,
  repeatedHandshake,
  sentEarly,
  toolsUnanswered,
  trustsPartialInput,
  assumesCapability,
  failsThere,
  modeRequest,
  needsMeta,
  openaiGlobal,
  refusedCall,
  handlerThrows,
  noFailureState,
  notShown,
  showsUndefined,
  blockedAction,
  needsStorage,
  refusalUnhandled,
  forgedResult,
  liveMarkup,
  collapsed,
  followsFrame,
  notSent,
  overflow,
  wrongHeight,
  changeThrows,
  lowContrast,
  notFollowed,
  opaqueBackdrop,
]
