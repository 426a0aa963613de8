import type { Rule } from '../rule.js'
import { buildFails } from './bundle/build-fails.js'
import { pageTooLarge } from './bundle/too-large.js'
import { unparsedFile } from './bundle/unparsed-file.js'
import { invalidOrigin } from './csp/invalid-origin.js'
import { listingOnly } from './csp/listing-only.js'
import { onTool } from './csp/on-tool.js'
import { blobPage } from './host/blob-page.js'
import { ignoredSetting } from './host/ignored-setting.js'
import { longDescription } from './host/long-description.js'
import { resultLimit } from './host/result-limit.js'
import { conflictingKeys } from './link/conflicting-keys.js'
import { embeddedHtml } from './link/embedded-html.js'
import { legacyKey } from './link/legacy-key.js'
import { misplacedKey } from './link/misplaced-key.js'
import { missingResource } from './link/missing-resource.js'
import { noFlatKey } from './link/no-flat-key.js'
import { oldVersion } from './link/old-version.js'
import { resultOnly } from './link/result-only.js'
import { unusedResource } from './link/unused-resource.js'
import { unversionedUri } from './link/unversioned-uri.js'
import { uriMismatch } from './link/uri-mismatch.js'
import { uriScheme } from './link/uri-scheme.js'
import { directoryReview } from './meta/directory-review.js'
import { domain } from './meta/domain.js'
import { invalidSetting } from './meta/invalid-setting.js'
import { misplacedSetting } from './meta/misplaced-setting.js'
import { openaiOnly } from './meta/openai-only.js'
import { listedType } from './mime/listed-type.js'
import { missingType } from './mime/missing-type.js'
import { noDoctype } from './mime/no-doctype.js'
import { notHtml } from './mime/not-html.js'
import { severalItems } from './mime/several-items.js'
import { wrongType } from './mime/wrong-type.js'
import { callFailed } from './result/call-failed.js'
import { invalidShape } from './result/invalid-shape.js'
import { jsonAsText } from './result/json-as-text.js'
import { noText } from './result/no-text.js'
import { schemaMismatch } from './result/schema-mismatch.js'
import { tooLarge } from './result/too-large.js'
import { unflaggedError } from './result/unflagged-error.js'
import { vagueText } from './result/vague-text.js'
import { resultSecret } from './security/result-secret.js'
import { cors } from './server/cors.js'
import { gatedUi } from './server/gated-ui.js'
import { missingFile } from './server/missing-file.js'
import { overlappingRequests } from './server/overlapping-requests.js'
import { protocol } from './server/protocol.js'
import { sessionBound } from './server/session-bound.js'
import { stdoutNoise } from './server/stdout-noise.js'

/** The rules that read a server's tools, resources and results, in source or on the wire. */
export const serverRules: Rule[] = [
  buildFails,
  pageTooLarge,
  unparsedFile,
  invalidOrigin,
  listingOnly,
  onTool,
  blobPage,
  ignoredSetting,
  longDescription,
  resultLimit,
  conflictingKeys,
  embeddedHtml,
  legacyKey,
  misplacedKey,
  missingResource,
  noFlatKey,
  oldVersion,
  resultOnly,
  unusedResource,
  unversionedUri,
  uriMismatch,
  uriScheme,
  directoryReview,
  domain,
  invalidSetting,
  misplacedSetting,
  openaiOnly,
  listedType,
  missingType,
  noDoctype,
  notHtml,
  severalItems,
  wrongType,
  callFailed,
  invalidShape,
  jsonAsText,
  noText,
  schemaMismatch,
  tooLarge,
  unflaggedError,
  vagueText,
  resultSecret,
  cors,
  gatedUi,
  missingFile,
  overlappingRequests,
  protocol,
  sessionBound,
  stdoutNoise,
]
