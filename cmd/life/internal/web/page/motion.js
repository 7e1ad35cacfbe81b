// Spreads a notch of the wheel, or the press of a key, over a few frames.

import { send } from './link.js'

export const calm = matchMedia('(prefers-reduced-motion: reduce)')
/** What is still to be sent. */
const due = { levels: 0, x: 0, y: 0 }
/** @type {{ x: number, y: number } | undefined} */
let anchor
let frame = 0

export const gliding = () => frame !== 0

/**
 * Zooms in by so many powers of two, about a point of the stage if one is given.
 * @param {number} levels @param {{ x: number, y: number }} [at]
 */
export function zoom(levels, at) {
  due.levels += levels
  anchor = at
  if (!gliding()) glide()
}

/** @param {number} x @param {number} y */
export function pan(x, y) {
  due.x += x
  due.y += y
  if (!gliding()) glide()
}

/** Sends the rest at once, so that other input comes after it. */
export function arrive() {
  if (gliding()) glide(true)
}

function glide(atOnce = false) {
  const last = atOnce || calm.matches || (Math.abs(due.levels) < 0.02 && Math.hypot(due.x, due.y) < 2)
  const share = last ? 1 : 0.3
  if (due.levels) send(anchor ? 'zoom-at' : 'zoom', { ...anchor, amount: due.levels * share })
  if (due.x || due.y) send('pan', { x: due.x * share, y: due.y * share })
  Object.assign(due, { levels: due.levels * (1 - share), x: due.x * (1 - share), y: due.y * (1 - share) })
  cancelAnimationFrame(frame)
  frame = last ? 0 : requestAnimationFrame(() => glide())
}
