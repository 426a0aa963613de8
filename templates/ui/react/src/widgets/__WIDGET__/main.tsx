import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { Widget } from './Widget'
import './style.css'

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <Widget />
  </StrictMode>,
)
