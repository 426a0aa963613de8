import { mount } from 'svelte'
import Widget from './Widget.svelte'
import './style.css'

mount(Widget, { target: document.getElementById('root') as HTMLElement })
