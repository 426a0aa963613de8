export type { AppOptions, CallOptions, OpenOptions, ToolResult } from './options.js'
export { startApp, type TestApp } from './test-app.js'
export type { TestWidget } from './test-widget.js'
