// Presses that must not reach what lies under them.

import { coversStage, showPanel } from './actions.js'

const doubleClick = { milliseconds: 500, pixels: 12 }

/** @type {{ button: Element | null, event: PointerEvent } | undefined} */
let last
let ignored = false

/**
 * Reports whether a press is the second of a double click whose first has taken its button away.
 * @param {PointerEvent} event @param {Element} target
 */
function fallsThrough(event, target) {
  if (!last?.button || last.button.contains(target)) return false
  const { timeStamp, x, y } = last.event
  return event.timeStamp - timeStamp < doubleClick.milliseconds && Math.hypot(event.x - x, event.y - y) < doubleClick.pixels
}

window.addEventListener('pointerdown', event => {
  const target = /** @type {Element} */ (event.target)
  const besideSettings = coversStage() && target.closest('main') && !target.closest('#notice')
  ignored = fallsThrough(event, target) || Boolean(besideSettings)
  last = { button: target.closest('button'), event }
  if (besideSettings) showPanel(false)
}, true)

for (const kind of ['pointerdown', 'mousedown', 'click']) {
  window.addEventListener(kind, event => {
    const byKeyboard = event instanceof MouseEvent && kind === 'click' && event.detail === 0
    if (!ignored || byKeyboard) return
    event.preventDefault()
    event.stopPropagation()
  }, true)
}
