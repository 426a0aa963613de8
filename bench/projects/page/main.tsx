import { App } from '@modelcontextprotocol/ext-apps'
import { createRoot } from 'react-dom/client'
import { Counter } from './Counter'

createRoot(document.querySelector('#root') as Element).render(<Counter />)
new App({ name: 'counter', version: '1.0.0' }).connect()
