import { mcpApp } from 'create-mcp-app/vite'
import { defineConfig } from 'vite'
import solid from 'vite-plugin-solid'

export default defineConfig({
  plugins: [mcpApp({ port: __PORT__ }), solid()],
})
