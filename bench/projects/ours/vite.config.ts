import react from '@vitejs/plugin-react'
import { mcpApp } from 'create-mcp-app/vite'
import { defineConfig } from 'vite'

export default defineConfig({ plugins: [mcpApp(), react()] })
