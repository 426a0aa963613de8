import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { viteSingleFile } from 'vite-plugin-singlefile'

const server = defineConfig({ build: { outDir: 'dist/server' } })

const widget = defineConfig({
  root: 'src/widgets/counter',
  plugins: [react(), viteSingleFile()],
  build: { outDir: '../../../dist/counter', emptyOutDir: false },
  // For the plain Vite baseline: a sandboxed frame's origin is "null".
  server: { cors: { origin: 'null' } },
})

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? server : widget))
