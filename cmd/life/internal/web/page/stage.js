// Draws a scene on the canvas. All lengths here are in the screen's own pixels.

import { colour, sharpContext, stage } from './dom.js'
import { Sheet } from './sheet.js'

/** The least sizes of a cell, in CSS pixels, with room for each detail. */
const least = { grid: 6, dot: 5 }
const [born, dies] = [16, 32]
const colours = { born: colour('born'), dies: colour('dies'), faint: colour('faint'), cursor: colour('second') }

const cells = new Sheet()
const stamp = new Sheet()

/** @param {Scene} scene @param {ArrayBuffer[]} buffers */
export function receiveSheets(scene, buffers) {
  cells.receive(scene.cells, buffers)
  stamp.receive(scene.stamp, buffers)
}

/** @param {State} state @param {number} width @param {number} height */
export function drawScene({ scene, on }, width, height) {
  const c = sharpContext(stage, width, height)
  const cell = scene.unit.right - scene.unit.left
  const dots = on.dots && cell >= least.dot
  c.imageSmoothingEnabled = false
  c.fillStyle = scene.background
  c.fillRect(0, 0, stage.width, stage.height)
  drawSheet(c, cells, scene.cells, dots)
  if (scene.cells?.taught) drawLesson(c, scene.cells, dots, on.numbered)
  c.globalAlpha = 0.65
  drawSheet(c, stamp, scene.stamp, dots)
  c.globalAlpha = 1
  if (on.grid && cell >= least.grid) drawGrid(c, scene)
  if (scene.board) drawBoard(c, scene.board)
  if (scene.selection) drawBox(c, scene.selection, 0.22)
  if (scene.cursor) drawBox(c, scene.cursor, 0)
}

/**
 * Returns x, y, width and height in whole pixels, cut off just beyond the canvas.
 * @param {Place} place
 * @returns {[number, number, number, number]}
 */
function box({ left, top, right, bottom }) {
  const cut = (/** @type {number} */ n, /** @type {number} */ size) => Math.max(-8, Math.min(Math.round(n * devicePixelRatio), size + 8))
  const [x, y] = [cut(left, stage.width), cut(top, stage.height)]
  return [x, y, cut(right, stage.width) - x, cut(bottom, stage.height) - y]
}

/**
 * Returns where a sheet's corner lies, the size of its pixels, and the columns and rows that are in sight.
 * @param {SheetImage} image @param {Place} place
 */
function inSight({ width, height }, place) {
  const [x, y] = [place.left * devicePixelRatio, place.top * devicePixelRatio]
  const size = (place.right - place.left) * devicePixelRatio / width
  return {
    x, y, size,
    left: Math.max(0, Math.floor(-x / size)),
    top: Math.max(0, Math.floor(-y / size)),
    right: Math.min(width, Math.ceil((stage.width - x) / size)),
    bottom: Math.min(height, Math.ceil((stage.height - y) / size)),
  }
}

/**
 * Calls visit with the index, the corner and the size of each pixel of a sheet that is in sight.
 * @param {SheetImage} image @param {(i: number, x: number, y: number, size: number) => void} visit
 */
function eachInSight(image, visit) {
  if (!image.place) return
  const { x, y, size, left, top, right, bottom } = inSight(image, image.place)
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) visit(row * image.width + column, x + column * size, y + row * size, size)
  }
}

/** @param {CanvasRenderingContext2D} c @param {number} x @param {number} y @param {number} size @param {number} share of the cell's width */
function circle(c, x, y, size, share) {
  c.beginPath()
  c.arc(x + size / 2, y + size / 2, share * size / 2, 0, 2 * Math.PI)
}

/** @param {CanvasRenderingContext2D} c @param {Sheet} sheet @param {SheetImage | null} image @param {boolean} dots */
function drawSheet(c, sheet, image, dots) {
  if (!image?.place || image.width === 0) return
  if (dots && image.cells) {
    eachInSight(image, (i, x, y, size) => {
      if (sheet.bytes[i] === 0) return
      c.fillStyle = image.palette[sheet.bytes[i]]
      circle(c, x, y, size, 0.88)
      c.fill()
    })
    return
  }
  const { x, y, size, left, top, right, bottom } = inSight(image, image.place)
  const [width, height] = [right - left, bottom - top]
  if (width > 0 && height > 0) {
    c.drawImage(sheet.picture(image), left, top, width, height, x + left * size, y + top * size, width * size, height * size)
  }
}

/** @param {CanvasRenderingContext2D} c @param {SheetImage} image @param {boolean} dots @param {boolean} numbered */
function drawLesson(c, image, dots, numbered) {
  const marks = cells.bytes.subarray(image.width * image.height)
  const side = image.place ? inSight(image, image.place).size : 0
  const inks = image.palette.map(hex => (isLight(hex) ? '#10151f' : '#ffffff'))
  Object.assign(c, { font: `600 ${Math.round(side * 0.58)}px system-ui, sans-serif`, textAlign: 'center', strokeStyle: colours.born, lineWidth: Math.max(1, side / 14) })
  eachInSight(image, (i, x, y, size) => {
    const [mark, neighbours] = [marks[i], marks[i] % born]
    if (mark === 0 && cells.bytes[i] === 0) return
    if (mark & dies) {
      c.fillStyle = colours.dies
      if (dots) circle(c, x, y, size, 0.9)
      else square(c, x, y, size)
      c.fill()
    } else if (mark & born) {
      circle(c, x, y, size, 0.8)
      c.stroke()
    }
    if (numbered && (neighbours > 0 || mark & dies)) {
      c.fillStyle = mark & dies ? '#ffffff' : mark & born ? colours.born : cells.bytes[i] === 0 ? colours.faint : inks[cells.bytes[i]]
      c.fillText(String(neighbours), x + size / 2, y + size * 0.7)
    }
  })
}

/** @param {CanvasRenderingContext2D} c @param {number} x @param {number} y @param {number} size */
function square(c, x, y, size) {
  c.beginPath()
  c.rect(Math.round(x), Math.round(y), Math.round(x + size) - Math.round(x), Math.round(y + size) - Math.round(y))
}

/** @param {string} hex */
function isLight(hex) {
  const [r, g, b] = [1, 3, 5].map(i => parseInt(hex.slice(i, i + 2), 16))
  return 0.3 * r + 0.6 * g + 0.1 * b > 128
}

/** @param {CanvasRenderingContext2D} c @param {Scene} scene */
function drawGrid(c, { unit, background, board }) {
  const size = (unit.right - unit.left) * devicePixelRatio
  const [left, top, width, height] = board ? box(board) : [0, 0, stage.width, stage.height]
  // The lines fade in as cells grow.
  c.fillStyle = `color-mix(in srgb, ${background}, #808898 ${Math.min(16, size / devicePixelRatio)}%)`
  for (let x = unit.left * devicePixelRatio % size; x < left + width; x += size) {
    if (x > left) c.fillRect(Math.round(x), top, 1, height)
  }
  for (let y = unit.top * devicePixelRatio % size; y < top + height; y += size) {
    if (y > top) c.fillRect(left, Math.round(y), width, 1)
  }
}

/** @param {CanvasRenderingContext2D} c @param {Place} board */
function drawBoard(c, board) {
  const [x, y, width, height] = box(board)
  c.fillStyle = '#80889820'
  c.fillRect(0, 0, stage.width, y)
  c.fillRect(0, y + height, stage.width, stage.height)
  c.fillRect(0, y, x, height)
  c.fillRect(x + width, y, stage.width, height)
  Object.assign(c, { strokeStyle: '#697182', lineWidth: 2 })
  c.strokeRect(x - 1, y - 1, width + 2, height + 2)
}

/** @param {CanvasRenderingContext2D} c @param {Place} place @param {number} tint */
function drawBox(c, place, tint) {
  const [x, y, width, height] = box(place)
  Object.assign(c, { fillStyle: colours.cursor, strokeStyle: colours.cursor, lineWidth: 2, globalAlpha: tint })
  c.fillRect(x, y, width, height)
  c.globalAlpha = 1
  c.strokeRect(x - 0.5, y - 0.5, width + 2, height + 2)
}
