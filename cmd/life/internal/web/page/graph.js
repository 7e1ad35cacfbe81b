// Draws the graph of the population.

import { colour, sharpContext, the } from './dom.js'

const canvas = the('#graph canvas', HTMLCanvasElement)
const colours = { faint: colour('faint'), line: colour('line') }
const outlineSide = 1000

/** @param {Outline} outline @param {Ink[]} inks */
export function drawGraph({ x, y, xLabel, lines }, inks) {
  const { clientWidth: width, clientHeight: height } = canvas
  const c = sharpContext(canvas, width, height)
  const em = Math.max(10, height / 13)
  c.reset()
  c.scale(devicePixelRatio, devicePixelRatio)
  Object.assign(c, { font: `${em}px system-ui, sans-serif`, textBaseline: 'middle', textAlign: 'right', lineJoin: 'round', lineCap: 'round', lineWidth: 1.5 })
  const left = Math.max(...y.map(mark => c.measureText(mark.label).width)) + em / 2
  const [right, top, bottom] = [width - em, em / 2, height - 2.6 * em]
  const across = (/** @type {number} */ at) => left + (right - left) * at / outlineSide
  const down = (/** @type {number} */ at) => bottom - (bottom - top) * at / outlineSide
  for (const { at, label } of y) {
    c.fillStyle = colours.line
    c.fillRect(left, Math.round(down(at)), right - left, 1)
    c.fillStyle = colours.faint
    c.fillText(label, left - em / 2, down(at))
  }
  c.textAlign = 'center'
  for (const { at, label } of x) c.fillText(label, Math.min(across(at), width - c.measureText(label).width / 2), bottom + 0.9 * em)
  c.fillText(xLabel, (left + right) / 2, bottom + 2 * em)
  lines.forEach((points, i) => {
    c.beginPath()
    for (const [px, py] of points) c.lineTo(across(px), down(py))
    const [lastX, lastY] = points[points.length - 1]
    c.arc(across(lastX), down(lastY), 1.5, 0, 2 * Math.PI)
    c.strokeStyle = inks[i].colour
    c.stroke()
  })
}
