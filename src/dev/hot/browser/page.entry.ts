import { PAGE_DATA_ID } from '../protocol.js'
import { runLivePage } from './live-page.js'

const data = document.getElementById(PAGE_DATA_ID)
// The widget's own markup should be all that its selectors find.
data?.remove()
document.currentScript?.remove()
runLivePage(JSON.parse(data?.textContent ?? '')).catch(reportError)
