// What buttons do: those with data-do send it to the server, and those with data-page are carried out here.

import { copy } from './clipboard.js'
import { close, confirm, open, openCatalog, openDialog, openRules } from './dialogs.js'
import { element, input, stage } from './dom.js'
import { openSave, pickFile } from './files.js'
import { editing, send, state } from './link.js'
import { arrive, zoom } from './motion.js'
import { restoreNotice } from './panels.js'
import { usesPanTool, setPanTool } from './pointer.js'

const roomy = matchMedia('(width >= 860px)')

/** @param {boolean} [on] the default is to toggle */
export function showPanel(on) {
  element('#panel-button').ariaExpanded = String(document.body.classList.toggle('panel', on))
}

/** In a narrow window, the settings lie over the world. */
export const coversStage = () => !roomy.matches && document.body.classList.contains('panel')

/** Shows what a control of the settings has done. */
export function uncover() {
  if (coversStage()) showPanel(false)
}

showPanel(roomy.matches)
roomy.addEventListener('change', () => showPanel(roomy.matches))

/**
 * Puts the keyboard in a field, which may first have to be shown.
 * @param {string} selector
 */
export function focusOn(selector) {
  const field = input(selector)
  document.body.classList.remove('bare')
  if (field.closest('aside')) showPanel(true)
  field.focus()
  field.select()
}

/** Comes before each verb that the user gives. */
export function prepare() {
  arrive()
  restoreNotice()
}

/** @param {string} verb @param {Details} [details] */
export function act(verb, details) {
  prepare()
  send(verb, details)
}

/** @param {string} verb */
const tool = verb => () => {
  setPanTool(false)
  act(verb)
}

/** @type {Record<string, () => void>} */
export const page = {
  menu: () => open('#menu'),
  help: () => open('#help'),
  catalog: () => openCatalog('load'),
  stamps: () => {
    setPanTool(false)
    openCatalog('stamp')
  },
  rules: openRules,
  open: pickFile,
  save: openSave,
  copy: () => copy('copy'),
  cut: () => copy('cut'),
  close: () => close([openDialog()]),
  editor: () => act(editing() ? 'leave' : 'edit'),
  pen: tool('hold-pen'),
  eraser: tool('hold-eraser'),
  select: tool('select'),
  panTool: () => setPanTool(!usesPanTool()),
  zoomIn: () => zoom(1),
  zoomOut: () => zoom(-1),
  panel: () => showPanel(),
  bare: () => {
    document.body.classList.toggle('bare')
    stage.focus()
  },
  fullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
  discard: () => confirm('Delete the rescued drawing for good?', () => act('discard')),
  quit: () => confirm(state?.on.atRisk ? 'A drawing is not saved. Stop the server anyway?' : 'Stop the server?', () => act('quit')),
}

document.addEventListener('click', event => {
  const button = event.target instanceof Element ? event.target.closest('button') : null
  if (!button) return
  if (button.form && button.type === 'submit') return // its form sees to the rest
  // After a click, Space must run the world and not press the button again.
  if (event.detail > 0 && !button.closest('dialog')) stage.focus()
  const { do: verb, page: local } = button.dataset
  if (button.closest('aside')) uncover()
  if (local) page[local]()
  if (verb) {
    act(verb, { text: button.value })
    close()
  }
})
