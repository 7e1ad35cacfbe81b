// The connection to the server, which holds the world: input goes up, and states and sheets come down.

import { dialog, element, stage } from './dom.js'

const closedForGood = 4000
const closedForAnother = 4001
const tries = 4

/** @type {WebSocket | undefined} */
let socket
/** @type {State | undefined} */
export let state
let sent = 0
let failures = 0
/** What the latest input will make of the editor, for keys that are typed before the answer comes. */
let expected = { after: 0, editing: false }

/** @type {Record<string, boolean | undefined>} */
const opensEditor = { edit: true, blank: true, stamp: true, leave: false, run: false, load: false, classroom: false, soup: false }

/** @param {string} verb @param {Details} details */
export function send(verb, details = {}) {
  if (socket?.readyState !== WebSocket.OPEN) return
  socket.send(JSON.stringify({ number: ++sent, do: verb, ...details }))
  stage.ariaBusy = 'true'
  const leaves = verb === 'escape' && !state?.report && !state?.on.stamping && !state?.on.selecting
  const editing = leaves ? false : opensEditor[verb]
  if (editing !== undefined) expected = { after: sent, editing }
}

/** @typedef {{ refusal: string, copied: string }} Answer */

/** @type {{ number: number, copied: string, resolve: (answer: Answer) => void }[]} */
let waiting = []

/**
 * Sends a verb. Once that has had its whole effect, it gives the reason if it failed, and any text that it copied.
 * @param {string} verb @param {Details} [details]
 * @returns {Promise<Answer>}
 */
export function ask(verb, details) {
  send(verb, details)
  return new Promise(resolve => { waiting.push({ number: sent, copied: '', resolve }) })
}

/** @param {State} state */
function answer({ handled, refusal, copied }) {
  for (const asked of waiting) {
    asked.copied = copied || asked.copied
    if (asked.number <= handled) asked.resolve({ refusal: refusal.number === asked.number ? refusal.text : '', copied: asked.copied })
  }
  waiting = waiting.filter(({ number }) => number > handled)
}

/** Tells the server that the last sheets are drawn, and that more may come. */
export function askForSheets() {
  if (socket?.readyState === WebSocket.OPEN) socket.send('{"do":"drawn"}')
}

export const editing = () => (state && state.handled >= expected.after ? state.on.editing : expected.editing)

/** Reports whether the state shows the whole effect of all input. */
export const settled = () => state !== undefined && state.settled && state.handled === sent

/** @param {{ opened: () => void, updated: (state: State, sheets: ArrayBuffer[]) => void }} page */
export function connect(page) {
  /** @type {ArrayBuffer[]} */
  const sheets = []
  socket = new WebSocket(new URL('socket', location.href).href.replace(/^http/, 'ws'))
  socket.binaryType = 'arraybuffer'
  socket.onopen = () => {
    failures = 0
    dialog('#offline').close()
    page.opened()
  }
  socket.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) {
      sheets.push(data)
      return
    }
    state = /** @type {State} */ (JSON.parse(data))
    page.updated(state, sheets.splice(0))
    answer(state)
  }
  socket.onclose = ({ code }) => {
    if (code === closedForAnother) {
      explain('Open in another tab', 'The world has moved there, with everything in it.', 'Bring it here')
    } else if (code === closedForGood) {
      explain('The server has stopped', 'Run life serve to start again. Unless you gave it up, it will offer any drawing that was not saved.', '')
    } else if (++failures < tries) {
      explain('Reconnecting…', 'The server keeps your world meanwhile.', '')
      setTimeout(connect, 300 * failures, page)
    } else {
      explain('The server has stopped, or cannot be reached', 'If life serve still runs, it has your world.', 'Try again')
    }
  }
  element('#reconnect').onclick = () => {
    explain('Reconnecting…', '', '')
    connect(page)
  }
}

dialog('#offline').addEventListener('cancel', event => event.preventDefault()) // where closedby is unknown

/** @param {string} title @param {string} text @param {string} remedy */
function explain(title, text, remedy) {
  element('#offline h2').textContent = title
  element('#offline p').textContent = text
  Object.assign(element('#reconnect'), { textContent: remedy, hidden: !remedy })
  dialog('#offline').showModal()
}

/**
 * Asks the server for something, and throws its reason if it refuses, with the status as the cause.
 * @param {string} path @param {Record<string, string>} query @param {RequestInit} [options]
 */
export async function request(path, query = {}, options) {
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, options)
  if (!response.ok) throw new Error((await response.text()).trim(), { cause: response.status })
  return response
}
