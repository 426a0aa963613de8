import vue from '@vitejs/plugin-vue'
import { mcpApp } from 'create-mcp-app/vite'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [mcpApp({ port: __PORT__ }), vue()],
})
