export { localStatePath, writeLocalState } from './local-state.js'
export {
  dependsOn,
  findPackageRoot,
  isOurs,
  type Manifest,
  readManifest,
  unscopedName,
} from './manifest.js'
export {
  DEFAULT_OPTIONS,
  type McpAppOptions,
  type OtherServer,
  PLUGIN_NAME,
  type WidgetEntry,
} from './options.js'
export { NO_SERVER, rememberServer, SERVER_REMEMBERED } from './other-server.js'
export { type PlainPaths, plainPaths } from './plain-paths.js'
export {
  findInstall,
  findProject,
  loadProject,
  loadProjectIfAny,
  type Project,
  sdkLineOf,
} from './project.js'
export {
  askDev,
  DEV_STATE_PATH,
  type DevRecord,
  type DevState,
  findDev,
  recordDev,
  type ToolThrow,
} from './running-dev.js'
export {
  chooseSavedResult,
  type NamedResult,
  namedResultsOf,
  readSavedResults,
  type SavedResult,
  type SavedResultScan,
  savedResultFile,
  saveResult,
  scanSavedResults,
  standInsOf,
} from './saved-results.js'
export { configLoaderFor, findViteConfig } from './vite-config.js'
export {
  findByUri,
  findWidgets,
  loadWidgetConfig,
  uriOf,
  WIDGET_CONFIG_NAMES,
  type Widget,
} from './widgets.js'
