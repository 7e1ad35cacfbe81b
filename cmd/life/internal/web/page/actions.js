// What buttons do: those with data-do send it to the server, and those with data-page are carried out here.

import { close, confirm, menu, open, openCatalog, openDialog, openRules } from './dialogs.js'
import { all, element, input, stage } from './dom.js'
import { openSave, pickFile } from './files.js'
import { editing, send, state } from './link.js'
import { arrive, zoom } from './motion.js'
import { restoreNotice, showValues } from './panels.js'
import { usesPanTool, setPanTool } from './pointer.js'

const roomy = matchMedia('(width >= 860px)')

/** @param {boolean} [on] the default is to toggle */
function showPanel(on) {
  element('#panel-button').ariaExpanded = String(document.body.classList.toggle('panel', on))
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

/** @param {string} verb @param {Details} [details] */
export function act(verb, details) {
  arrive()
  restoreNotice()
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
  if (local) page[local]()
  if (verb) {
    act(verb, { text: button.value })
    close()
  }
})

for (const form of all('form[data-do]')) {
  const [field] = all('input', form).filter(e => e instanceof HTMLInputElement)
  field.addEventListener('focus', () => field.select())
  // Not every browser gives a button the focus, and the field would lose what was typed before the click ends.
  form.querySelector('button:not([type=button])')?.addEventListener('mousedown', event => event.preventDefault())
  form.addEventListener('focusout', event => {
    if (state && !form.contains(/** @type {Node | null} */ (event.relatedTarget)) && stage.ariaBusy === 'false') showValues(state.values)
  })
  form.addEventListener('submit', event => {
    event.preventDefault()
    if (field.value.trim()) act(form.dataset.do ?? '', { text: field.value })
    close()
    stage.focus()
  })
}

const speed = Object.assign(input('#speed'), { min: String(1 - menu.delays.length) })
const spawnRate = input('#spawn-rate')
const colour = input('#colour')

speed.addEventListener('input', () => act('delay', { text: menu.delays[-speed.value] }))
spawnRate.addEventListener('input', () => { element('[data-text=spawnRate]').textContent = `${spawnRate.value}%` })
spawnRate.addEventListener('change', () => act('spawn-rate', { text: `${spawnRate.value}%` }))
colour.addEventListener('input', () => act('colour', { text: [1, 3, 5].map(i => parseInt(colour.value.slice(i, i + 2), 16)).join() }))

for (const slider of [speed, spawnRate]) slider.addEventListener('pointerup', () => setTimeout(() => stage.focus()))
colour.addEventListener('change', () => stage.focus())
