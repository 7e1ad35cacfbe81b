// Shows a state in the controls. Elements name their part of it:
//   data-text               their text
//   data-value              an input's value, unless the user is at it
//   data-on, data-enabled   whether a button is pressed, or can be
//   data-if, data-unless    whether they show

import { all, element, make, onChange, sender } from './dom.js'
import { drawGraph } from './graph.js'
import { send, state } from './link.js'

/** How long news that asks for nothing stands, in milliseconds. */
const noticeLife = 5000

/**
 * Returns a function that passes on to each element with an attribute the part of a record that it names, when that changes.
 * @template T
 * @param {string} attribute @param {(e: HTMLElement, value: T) => void} show
 */
function binding(attribute, show) {
  const bound = all(`[data-${attribute}]`).map(e => ({ name: e.dataset[attribute] ?? '', show: onChange((/** @type {T} */ value) => show(e, value)) }))
  return (/** @type {Record<string, T>} */ record) => bound.forEach(b => b.show(record[b.name]))
}

const showTexts = binding('text', (e, /** @type {string | undefined} */ text) => { e.textContent = text ?? '' })

/** @type {((on: Record<string, boolean>) => void)[]} */
const switches = [
  binding('on', (e, on) => { e.ariaPressed = String(on) }),
  binding('enabled', (e, on) => e.toggleAttribute('disabled', !on)),
  binding('if', (e, on) => { e.hidden = !on }),
  binding('unless', (e, on) => { e.hidden = on }),
]

const inputs = all('[data-value]').filter(e => e instanceof HTMLInputElement)

/** @param {Record<string, string>} values */
export function showValues(values) {
  for (const input of inputs) {
    const value = values[input.dataset.value ?? '']
    const inUse = input === document.activeElement || input.form?.querySelector('button:not([type=button]):focus')
    if (!inUse && input.value !== value) input.value = value
  }
}

const showTitle = onChange((/** @type {string} */ title) => { document.title = `${title} – life` })

const showRuler = onChange((/** @type {State['ruler']} */ { label, pixels }) => {
  element('#ruler').textContent = label
  element('#ruler').style.setProperty('--length', `${pixels}px`)
})

const mostSwatches = 8

const showStates = onChange((/** @type {[Ink[], number]} */ [inks, chosen]) => {
  const swatch = (/** @type {Ink} */ ink) => {
    const made = make('i')
    made.style.background = ink.colour
    return made
  }
  const holder = element('#states')
  const hadFocus = holder.contains(document.activeElement)
  if (inks.length > mostSwatches) {
    const list = make('select', { ariaLabel: 'State to draw' }, ...inks.map((ink, i) => new Option(ink.name, String(i + 1), false, i + 1 === chosen)))
    list.onchange = () => send('state', { text: list.value })
    holder.replaceChildren(swatch(inks[chosen - 1] ?? inks[0]), list)
  } else {
    holder.replaceChildren(...inks.map((ink, i) => Object.assign(sender('state', String(i + 1), swatch(ink)), {
      title: `Draw ${ink.name} (${i + 1})`, ariaLabel: ink.name, ariaPressed: String(i + 1 === chosen),
    })))
  }
  if (hadFocus) all('select, [aria-pressed=true]', holder)[0]?.focus()
  document.body.style.setProperty('--first', inks[0].colour)
})

const showReport = onChange((/** @type {LifeReport | null} */ report) => {
  Object.assign(element('#report'), { hidden: !report, ariaBusy: String(report?.pending) })
  element('#report h2').textContent = report?.title ?? ''
  element('#report p').textContent = report?.summary ?? ''
  element('#report dl').replaceChildren(...(report?.facts ?? []).flatMap(fact => [make('dt', {}, fact.label), make('dd', {}, fact.value)]))
})

let fading = 0

/**
 * Shows news, until other news comes.
 * @param {Notice} notice
 */
export function tell({ id, text, tone, offers }) {
  Object.assign(element('#notice'), { hidden: !text, className: tone })
  element('#notice p').textContent = text
  element('#notice > div').replaceChildren(...(offers ?? []).map((offer, i) => Object.assign(sender(offer.do, '', offer.label), { className: i === 0 ? 'primary' : '' })))
  clearTimeout(fading)
  if (text && id > 0 && tone === 'calm' && !offers) fading = setTimeout(send, noticeLife, 'expire', { text: String(id) })
}

const showNotice = onChange(tell)

/** Takes down news of the page's own, which the server cannot. */
export function restoreNotice() {
  if (state && element('#notice p').textContent !== state.notice.text) tell(state.notice)
}

/** @param {State} state */
export function showPanels({ text, values, on, ruler, states, report, notice, graph }) {
  showTexts(text)
  showValues(values)
  switches.forEach(show => show(on))
  element('#figures').classList.toggle('long', text.generation.length + text.population.length > 22)
  showTitle(text.title)
  showRuler(ruler)
  showStates([states, Number(values.state)])
  showReport(report)
  showNotice(notice)
  if (graph) drawGraph(graph, states)
}
