// Fields and sliders. A form with data-do sends what is typed in it, and keeps that if the server refuses it.

import { act, prepare, uncover } from './actions.js'
import { close, menu } from './dialogs.js'
import { all, input, stage } from './dom.js'
import { ask, state } from './link.js'
import { showValues } from './panels.js'

/** @type {Set<HTMLInputElement>} those with text that has not been sent */
const typedIn = new Set()

/** @param {HTMLElement} form @param {HTMLInputElement} field */
async function submit(form, field) {
  const [text, within] = [field.value, form.closest('dialog')]
  typedIn.delete(field)
  if (!text.trim()) return
  prepare()
  const { refusal } = await ask(form.dataset.do ?? '', { text })
  if (within) all('.error', within)[0].textContent = refusal
  if (!refusal) {
    if (within) close()
    return
  }
  if (within) act('dismiss')
  Object.assign(field, { value: text, ariaInvalid: 'true' }).focus()
}

for (const form of all('form[data-do]')) {
  const [field] = all('input', form).filter(e => e instanceof HTMLInputElement)
  field.addEventListener('focus', () => field.select())
  field.addEventListener('input', () => {
    typedIn.add(field)
    field.ariaInvalid = null
  })
  field.addEventListener('keydown', event => event.key === 'Escape' && typedIn.delete(field))
  field.addEventListener('blur', () => {
    if (document.activeElement === field) return // it is the window that has lost the focus
    field.ariaInvalid = null
    if (typedIn.has(field) && !form.querySelector('button:not([type=button])')) submit(form, field) // no button waits for it
  })
  // Not every browser gives a button the focus, and the field would lose what was typed before the click ends.
  form.querySelector('button:not([type=button])')?.addEventListener('mousedown', event => event.preventDefault())
  form.addEventListener('focusout', event => {
    if (state && !form.contains(/** @type {Node | null} */ (event.relatedTarget)) && stage.ariaBusy === 'false') showValues(state.values)
  })
  form.addEventListener('submit', event => {
    event.preventDefault()
    submit(form, field)
    if (form.closest('dialog')) return
    uncover()
    stage.focus()
  })
}

const speed = Object.assign(input('#speed'), { min: String(1 - menu.delays.length) })
const spawnSlider = input('#spawn-slider')
const colour = input('#colour')

speed.addEventListener('input', () => act('delay', { text: menu.delays[-speed.value] }))
spawnSlider.addEventListener('input', () => { input('#spawn-rate').value = `${spawnSlider.value}%` })
spawnSlider.addEventListener('change', () => act('spawn-rate', { text: `${spawnSlider.value}%` }))
colour.addEventListener('input', () => act('colour', { text: [1, 3, 5].map(i => parseInt(colour.value.slice(i, i + 2), 16)).join() }))

for (const slider of [speed, spawnSlider]) slider.addEventListener('pointerup', () => setTimeout(() => stage.focus()))
colour.addEventListener('change', () => stage.focus())
