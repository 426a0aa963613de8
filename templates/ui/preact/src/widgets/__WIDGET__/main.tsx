import { render } from 'preact'
import { Widget } from './Widget'
import './style.css'

render(<Widget />, document.getElementById('root') as HTMLElement)
