// The mouse, pens and fingers on the stage.

import { element, stage } from './dom.js'
import { editing, send } from './link.js'
import { arrive, zoom } from './motion.js'

/** @type {Map<number, { x: number, y: number }>} where each pointer that is down was last */
const down = new Map()
let panning = false
/** @type {{ x: number, y: number } | undefined} where a finger came down that may yet be the first of a pinch */
let undecided

const panTool = element('#pan-tool')

/** @param {boolean} on whether a drag pans in the editor too */
export function setPanTool(on) {
  panTool.ariaPressed = String(on)
  showTool()
}

export const usesPanTool = () => panTool.ariaPressed === 'true'

export function showTool() {
  if (!editing()) panTool.ariaPressed = 'false'
  stage.classList.toggle('drawing', editing() && !usesPanTool())
}

/** @param {MouseEvent} event */
const where = event => ({ x: event.offsetX, y: event.offsetY })

/** Returns the middle of the pointers that are down, and how far apart they are. */
function grip() {
  const [a, b = a] = down.values()
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) }
}

function decide() {
  if (undecided) send('press', undecided)
  undecided = undefined
}

stage.addEventListener('pointerdown', event => {
  arrive()
  getSelection()?.empty() // or Ctrl+C would copy that text
  stage.focus() // so that what was typed in a field comes first
  stage.setPointerCapture(event.pointerId)
  down.set(event.pointerId, where(event))
  panning = !editing() || usesPanTool() || event.shiftKey || event.button === 1 || down.size > 1
  undecided = undefined
  if (panning) send('release')
  else if (event.pointerType === 'touch') undecided = where(event)
  else send(event.button === 0 ? 'press' : 'press-other', where(event))
})

stage.addEventListener('pointermove', event => {
  const at = where(event)
  if (!down.has(event.pointerId) || !panning) {
    const wobble = 8
    if (undecided && Math.hypot(at.x - undecided.x, at.y - undecided.y) < wobble) return
    decide()
    send('point', at)
    return
  }
  const before = grip()
  down.set(event.pointerId, at)
  const { x, y, span } = grip()
  send('pan', { x: before.x - x, y: before.y - y })
  if (span > 0 && before.span > 0) send('zoom-at', { x, y, amount: Math.log2(span / before.span) })
  send('point', { x, y })
})

stage.addEventListener('pointerup', decide)

stage.addEventListener('lostpointercapture', event => {
  down.delete(event.pointerId)
  undecided = undefined
  send('release')
})

stage.addEventListener('pointerleave', () => send('unpoint'))

stage.addEventListener('contextmenu', event => event.preventDefault())

stage.addEventListener('wheel', event => {
  event.preventDefault()
  const pixels = event.deltaY * [1, 33, 300][event.deltaMode]
  // A pinch on a touchpad comes as a small turn of the wheel with Ctrl.
  const perLevel = event.ctrlKey && Math.abs(pixels) < 50 ? 70 : 200
  zoom(-pixels / perLevel, where(event))
}, { passive: false })
