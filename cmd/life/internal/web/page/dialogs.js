// The start menu, the catalog, the rule picker and questions.

import { all, dialog, element, input, make, sender, stage, the } from './dom.js'
import { request, send, state } from './link.js'
import { calm } from './motion.js'

/** @returns {HTMLDialogElement | undefined} the one on top */
export const openDialog = () => all('dialog[open]').filter(d => d instanceof HTMLDialogElement).at(-1)

/** Time waits while a dialog is open. */
export const hold = () => send('hold', { amount: Number(openDialog() !== undefined) })

/** @param {string} selector */
export function open(selector) {
  dialog(selector).showModal()
  hold()
}

/** @param {(Element | undefined)[]} which */
export function close(which = all('dialog[open]')) {
  for (const d of which) {
    if (d instanceof HTMLDialogElement && d.id !== 'offline') d.close()
  }
}

for (const d of all('dialog')) {
  d.addEventListener('close', () => {
    hold()
    if (document.activeElement === document.body) stage.focus()
  })
  d.addEventListener('mousedown', event => event.target === d && close([d])) // on the backdrop
}

/**
 * Returns a picture that moves while its card is pointed at, or has the focus.
 * @param {string} address @param {HTMLElement} owner
 */
function preview(address, owner) {
  const image = make('img', { loading: 'lazy', src: address, alt: '', draggable: false })
  const play = (/** @type {boolean} */ on) => () => { image.src = on && !calm.matches ? `${address}&moving` : address }
  Object.assign(owner, { onpointerenter: play(true), onfocus: play(true), onpointerleave: play(false), onblur: play(false) })
  return image
}

/** @param {string} verb @param {Choice} choice */
function card(verb, { key, text, title, detail, credit, about, thumbnail }) {
  const words = Object.entries({ detail, credit, about }).map(([className, part]) => make('span', { className }, part))
  const button = sender(verb, text, make('span', { className: 'words' }, make('strong', {}, title), ...words))
  if (thumbnail) button.prepend(preview(thumbnail, button))
  if (key) button.append(make('kbd', {}, key))
  Object.assign(button.dataset, { key })
  return button
}

/** @type {Menu} */
export const menu = await (await request('menu')).json()

element('#classrooms').append(...menu.classrooms.map(choice => card('classroom', choice)))
element('#classics').append(...menu.classics.map(choice => Object.assign(card('load', choice), { title: choice.about })))
element('#named-rules').append(...menu.rules.map(choice => card('named-rule', { ...choice, detail: choice.text === choice.title ? '' : choice.text })))
element('#kind').append(...menu.kinds.map(kind => new Option(kind.replace('-', ' '), kind)))

for (const law of all('.law')) {
  law.append(...[...`${law.dataset.cells}${law.dataset.becomes}`].map((digit, i) => {
    const cell = make('i', { className: digit === '1' ? 'live' : '' })
    cell.style.gridArea = i < 9 ? `${Math.floor(i / 3) + 1} / ${i % 3 + 1}` : '2 / 5'
    return cell
  }))
}

const search = input('#search')
const kind = the('#kind', HTMLSelectElement)
let catalogVerb = 'load'
let finding = Promise.resolve()

/** Lists what matches, after any earlier search. */
function find() {
  const list = async () => {
    /** @type {Choice[]} */
    const found = await (await request('catalog', { search: search.value, kind: kind.value })).json()
    element('#entries').replaceChildren(...found.map(choice => card(catalogVerb, choice)))
    element('#found').textContent = `${found.length} found`
    element('#catalog .body').scrollTop = 0
  }
  finding = finding.then(list, list)
}

search.addEventListener('input', find)
kind.addEventListener('change', find)
search.addEventListener('keydown', async event => {
  if (event.key !== 'Enter' && event.key !== 'ArrowDown') return
  event.preventDefault()
  await finding
  all('#entries button')[0]?.[event.key === 'Enter' ? 'click' : 'focus']()
})

/** @param {'load' | 'stamp'} verb what choosing an entry does */
export function openCatalog(verb) {
  catalogVerb = verb
  search.value = kind.value = ''
  element('#catalog-title').textContent = verb === 'load' ? 'Catalog' : 'Pick a stamp'
  element('#entries').replaceChildren()
  find()
  open('#catalog')
}

export function openRules() {
  input('#rule-text').value = state?.values.rule ?? ''
  element('#rules .error').textContent = ''
  open('#rules')
  input('#rule-text').select()
}

/** @param {string} question @param {() => void} yes */
export function confirm(question, yes) {
  element('#question').textContent = question
  element('#yes').onclick = () => {
    close([dialog('#confirm')])
    yes()
  }
  open('#confirm')
}

/**
 * Moves the focus to the nearest button of a dialog that lies in a direction.
 * @param {HTMLDialogElement} within @param {number} dx @param {number} dy
 */
export function moveFocus(within, dx, dy) {
  const middle = (/** @type {Element} */ e) => {
    const { x, y, width, height } = e.getBoundingClientRect()
    return { x: x + width / 2, y: y + height / 2 }
  }
  const from = middle(document.activeElement ?? within)
  const ahead = all('.body button, input', within).filter(e => e.offsetParent).map(e => {
    const [x, y] = [middle(e).x - from.x, middle(e).y - from.y]
    const [along, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)]
    return { e, along, cost: along + aside * (dx ? 20 : 0.3) }
  }).filter(({ along }) => along > 1)
  ahead.sort((a, b) => a.cost - b.cost)[0]?.e.focus()
}
