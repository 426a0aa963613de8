import { render } from 'solid-js/web'
import { Widget } from './Widget'
import './style.css'

render(() => <Widget />, document.getElementById('root') as HTMLElement)
