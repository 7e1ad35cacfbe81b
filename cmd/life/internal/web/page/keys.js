// The keyboard, and the list of its keys. They are the terminal explorer's, with a few more.

import { act, coversStage, focusOn, page, uncover } from './actions.js'
import { close, moveFocus, openDialog } from './dialogs.js'
import { all, element, input, make, stage } from './dom.js'
import { cancelUpload } from './files.js'
import { editing } from './link.js'
import { pan } from './motion.js'

/**
 * A line of the help, and for each of its keys a verb to send or a function. A label stands for keys that are too many to list.
 * @typedef {[help: string, keys: Record<string, string | (() => void)>, label?: string]} Binding
 */

/** @type {Record<string, [number, number]>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }

/** @param {(dx: number, dy: number) => void} move */
const arrows = (move, prefix = '') => Object.fromEntries(Object.entries(directions).map(([key, [dx, dy]]) => [prefix + key, () => move(dx, dy)]))

/** @param {string} verb */
const digits = verb => Object.fromEntries([...'123456789'].map(text => [text, () => act(verb, { text })]))

/** @param {string} selector */
const field = selector => () => focusOn(selector)

/** @param {number} dx @param {number} dy */
const slide = (dx, dy) => pan(dx * stage.clientHeight / 10, dy * stage.clientHeight / 10)

function pickColour() {
  focusOn('#colour')
  input('#colour').showPicker()
}

function escape() {
  cancelUpload()
  act('escape')
}

/** @type {Record<string, Binding[]>} */
const sections = {
  'Time': [
    ['run, pause', { Space: 'run' }],
    ['step forward, back', { n: 'forward', N: 'back' }],
    ['slower, faster', { '[': 'slower', ']': 'faster' }],
    ['halve, double, type the step', { '<': 'halve', '>': 'double', 'i': field('#step') }],
    ['go to a generation', { g: field('#go-to') }],
    ['restart, or reroll the soup', { R: 'restart' }],
  ],
  'View': [
    ['pan; or drag', { ...arrows(slide), ...arrows(slide, 'Shift+') }, 'arrows'],
    ['zoom; or wheel, or pinch', { '+': page.zoomIn, '=': page.zoomIn, '-': page.zoomOut }, '+ -'],
    ['home, fit everything', { h: 'home', 0: 'fit' }, 'h 0'],
    ['follow; let gliders go', { f: 'follow', F: 'follow-core' }],
    ['grid lines, dots, colour', { '#': 'grid', 'o': 'dots', 'C': pickColour }],
    ['full screen, settings', { z: page.fullScreen, P: page.panel }],
    ['hide the panels', { H: page.bare }],
    ['reset the settings', { r: 'reset' }],
  ],
  'Explain': [
    ['teach: neighbours, births, deaths', { L: 'teach' }],
    ['ages, trails', { A: 'ages', T: 'trails' }],
    ['graph of the population', { G: 'graph' }],
    ['identify, census', { I: 'identify', O: 'census' }],
    ['exact figures, to copy', { E: 'figures' }],
  ],
  'Worlds': [
    ['load a classic', digits('classic'), '1-9'],
    ['catalog, start menu', { l: page.catalog, m: page.menu }],
    ['random soup, its size', { s: 'soup', S: field('#soup-size') }],
    ['spawn rate: less, more, set', { '(': 'sparser', ')': 'denser', '%': field('#spawn-rate') }],
    ['Moore or von Neumann', { v: 'neighbourhood' }],
    ['plane or board, its size', { b: 'board', B: field('#board-size') }],
    ['classic or conflict', { c: 'conflict' }],
    ['change the rule', { t: page.rules }],
    ['enter the editor', { e: 'edit' }],
  ],
  'Editor': [
    ['left draws, right erases', {}, 'mouse'],
    ['cursor; with Shift, pan', arrows((x, y) => act('cursor', { x, y })), 'arrows'],
    ['flip a cell, place the stamp', { Enter: 'apply' }],
    ['pen; eraser, or delete', { d: 'pen', x: 'erase' }],
    ['state to draw; last, next', { ...digits('state'), ',': 'previous-state', '.': 'next-state' }, '1-9 , .'],
    ['stamp from the catalog', { p: page.stamps }],
    ['turn, mirror, flip it', { t: 'turn', m: 'mirror', M: 'flip' }],
    ['select, select all', { 's': 'select', 'a': 'select-all', 'Ctrl+A': 'select-all' }, 's a'],
    ['copy, cut, paste', { 'c': page.copy, 'X': page.cut, 'v': 'paste', 'Ctrl+C': page.copy, 'Ctrl+X': page.cut }, 'c X v'],
    ['leave the editor', { Backspace: 'leave' }],
  ],
  'Anywhere': [
    ['download, open a file', { 'Ctrl+S': page.save, 'Ctrl+O': page.open }],
    ['paste a pattern as a stamp', {}, 'Ctrl+V'],
    ['clear the selection or world', { Del: 'delete' }],
    ['undo, redo; or Ctrl+Z, Y', { 'u': 'undo', 'U': 'redo', 'Ctrl+Z': 'undo', 'Ctrl+Y': 'redo', 'Ctrl+Shift+Z': 'redo' }, 'u U'],
    ['back out, stop a long step', { Esc: escape }],
    ['these keys, stop the server', { '?': page.help, 'q': page.quit }],
  ],
}

element('#keys').append(make('div', {}, ...Object.entries(sections).map(([title, bindings]) =>
  make('section', {}, make('h3', {}, title), make('dl', {}, ...bindings.flatMap(([help, keys, label]) => [
    make('dt', {}, ...(label?.split(' ') ?? Object.keys(keys)).map(key => make('kbd', {}, key))),
    make('dd', {}, help),
  ]))))))

/**
 * Spells a key as the bindings do. AltGr, which some layouts need for [ and ], counts for nothing.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const key = { ' ': 'Space', 'Escape': 'Esc', 'Delete': 'Del' }[event.key] ?? event.key
  if ((event.ctrlKey || event.metaKey) && !event.altKey) return `Ctrl+${event.shiftKey ? 'Shift+' : ''}${key.toUpperCase()}`
  if (event.altKey && (key.length > 1 || /[a-z\d]/i.test(key))) return `Alt+${key}`
  return event.shiftKey && key in directions ? `Shift+${key}` : key
}

/**
 * Reports whether the control that has the focus has its own use for a key.
 * @param {EventTarget | null} target @param {string} key
 */
function takes(target, key) {
  const presses = key === 'Space' || key === 'Enter'
  const moves = key in directions || key === 'Home' || key === 'End'
  if (key === 'Ctrl+C' && getSelection()?.toString()) return true
  if (target instanceof HTMLButtonElement) return presses
  if (target instanceof HTMLSelectElement) return presses || moves
  if (!(target instanceof HTMLInputElement)) return moves && target instanceof HTMLDListElement
  if (target.type === 'range') return moves
  return target.type === 'text' || target.type === 'search' ? key !== 'Ctrl+S' && key !== 'Ctrl+O' : presses
}

/**
 * Returns what a key does in a dialog.
 * @param {HTMLDialogElement} open @param {string} key
 */
function inDialog(open, key) {
  const shortcut = all('[data-key]', open).find(e => e.dataset.key === key && e.offsetParent)
  if (shortcut) return () => shortcut.click()
  if (key in directions && open.id !== 'help') return () => moveFocus(open, ...directions[key])
  return open.id === 'menu' ? { '?': page.help, 'q': page.quit, 'Ctrl+O': page.open }[key] : undefined
}

/**
 * Returns what a key does otherwise. In the editor, its keys replace those for worlds.
 * @param {string} key
 */
function onStage(key) {
  const { Editor, Worlds, ...others } = sections
  const bound = [editing() ? Editor : Worlds, ...Object.values(others)].flat().find(([, keys]) => Object.hasOwn(keys, key))?.[1][key]
  return typeof bound === 'string' ? () => act(bound) : bound
}

document.addEventListener('keydown', event => {
  const [key, open] = [nameOf(event), openDialog()]
  if (open && key === 'Esc') {
    event.preventDefault() // or the browser would empty a field, or close the dialog beneath as well
    close([open])
  } else if (key === 'Esc' && (coversStage() || (event.target !== stage && event.target !== document.body))) {
    stage.focus()
    uncover()
  } else if (!takes(event.target, key)) {
    const action = open ? inDialog(open, key) : onStage(key)
    if (!action) return
    event.preventDefault()
    action()
  }
})
