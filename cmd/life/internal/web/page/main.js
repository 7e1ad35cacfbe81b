// The page of `life serve`. It draws what the server sends and sends back input; the world is the server's.

import './clicks.js'
import './fields.js'
import './keys.js'
import { hold, open } from './dialogs.js'
import { stage } from './dom.js'
import { askForSheets, connect, send, settled, state } from './link.js'
import { gliding } from './motion.js'
import { showPanels } from './panels.js'
import { showTool } from './pointer.js'
import { drawScene, receiveSheets } from './stage.js'

let { width, height } = stage.getBoundingClientRect()
let frame = 0
let sheetsCame = false
let greeted = false

function draw() {
  cancelAnimationFrame(frame)
  frame = 0
  if (!state) return
  if (sheetsCame) askForSheets()
  sheetsCame = false
  showPanels(state)
  showTool()
  drawScene(state, width, height)
  stage.ariaBusy = String(!settled() || gliding())
}

const sendSize = () => send('resize', { x: width, y: height })

new ResizeObserver(([{ contentRect }]) => {
  ({ width, height } = contentRect)
  sendSize()
  draw()
}).observe(stage)

connect({
  opened() {
    hold()
    sendSize()
  },
  updated({ scene, on }, sheets) {
    sheetsCame ||= sheets.length > 0
    receiveSheets(scene, sheets)
    if (!greeted && !on.begun) open('#menu')
    greeted = true
    frame ||= requestAnimationFrame(draw)
  },
})

stage.focus()
