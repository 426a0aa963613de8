import { createApp } from 'vue'
import Widget from './Widget.vue'
import './style.css'

createApp(Widget).mount('#root')
