// Patterns in and out: opening, dropping, pasting and downloading. The browser reads and writes the files.

import { clipboardIsBehind } from './clipboard.js'
import { close, confirm, menu, open, openDialog } from './dialogs.js'
import { dialog, element, input, make, the } from './dom.js'
import { editing, request, send, state } from './link.js'
import { restoreNotice, tell } from './panels.js'

/** @param {unknown} error */
const reason = error => (error instanceof Error ? error.message : String(error))

let reading = new AbortController()

/** Gives up on a file that is slow to read. */
export const cancelUpload = () => reading.abort()

/**
 * @param {File | string} body
 * @param {'' | 'stamp' | 'drawing'} as the world, the stamp, or the stamp of a blank world
 */
async function upload(body, as) {
  if (dialog('#offline').open) return // the world may be another tab's now
  cancelUpload()
  reading = new AbortController()
  close()
  restoreNotice()
  const name = body instanceof File ? body.name : 'pasted text'
  const say = (/** @type {string} */ text, tone = 'calm') => tell({ id: 0, text, tone, offers: null })
  const waiting = `Reading ${name}… Esc cancels.`
  const slow = setTimeout(say, 250, waiting)
  try {
    if (new Blob([body]).size > menu.maxUpload) throw new Error(menu.tooLarge)
    await request('upload', { name, as }, { method: 'POST', body, signal: reading.signal })
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) say(`Error: ${reason(error)}`, 'failure')
  } finally {
    clearTimeout(slow)
    if (element('#notice p').textContent === waiting) restoreNotice()
  }
}

const picker = input('#file')

export const pickFile = () => picker.click()

picker.addEventListener('change', () => {
  if (picker.files?.length) upload(picker.files[0], '')
  picker.value = ''
})

document.addEventListener('paste', event => {
  const body = event.clipboardData?.files[0] ?? event.clipboardData?.getData('text')
  if (event.target instanceof HTMLInputElement && event.target.type !== 'range') return
  if (clipboardIsBehind() && !openDialog()) send('paste')
  else if (body) upload(body, openDialog()?.id === 'menu' ? 'drawing' : 'stamp')
})

document.addEventListener('dragover', event => {
  event.preventDefault()
  element('#drop').hidden = false
})

document.addEventListener('dragleave', () => { element('#drop').hidden = true })

document.addEventListener('drop', event => {
  event.preventDefault()
  element('#drop').hidden = true
  const body = event.dataTransfer?.files[0] ?? event.dataTransfer?.getData('text')
  if (body) upload(body, editing() && !openDialog() ? 'stamp' : '')
})

const format = the('#format', HTMLSelectElement)
const fileName = input('#file-name')

element('#pattern-formats').append(...menu.formats.map(({ title, detail, text }) => new Option(`${title} (${detail})`, text)))
format.selectedIndex = 0

const patternFormat = (name = format.value) => menu.formats.find(choice => choice.text === name)
const extension = (name = format.value) => patternFormat(name)?.detail ?? `.${name}`

/** Returns the format that the typed name ends in, if any. Of two that share an extension, the one chosen comes first. */
const namedFormat = () => [format, ...format.options].map(e => e.value).find(name => fileName.value.toLowerCase().endsWith(extension(name)))

function showFormat() {
  input('#start').disabled = !patternFormat()
}

fileName.addEventListener('input', () => {
  format.value = namedFormat() ?? format.value
  showFormat()
})

format.addEventListener('change', () => {
  const named = namedFormat()
  if (named) fileName.value = fileName.value.slice(0, -extension(named).length) + extension()
  showFormat()
})

export function openSave() {
  const title = state?.text.title.replace(/\.(rle|cells|life?|mc)(\.gz)?$/i, '') ?? ''
  fileName.value = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'pattern'
  input('#start').checked = state?.on.vanished ?? false
  element('#save-error').textContent = ''
  open('#save')
  fileName.select()
}

let writing = new AbortController()

/** The status with which the server says what a download would lose. */
const wouldLose = 409

/** @param {boolean} anyway whatever it loses */
async function download(anyway) {
  const name = namedFormat() ? fileName.value : fileName.value + extension()
  const query = { name, format: format.value, ...(input('#start').checked && { start: '' }), ...(anyway && { anyway: '' }) }
  writing = new AbortController()
  const button = Object.assign(the('#download', HTMLButtonElement), { disabled: true })
  try {
    const response = await request(patternFormat() ? 'download' : 'picture', query, { method: 'POST', signal: writing.signal })
    const href = URL.createObjectURL(await response.blob())
    make('a', { href, download: name }).click()
    setTimeout(URL.revokeObjectURL, 60_000, href)
    close()
  } catch (error) {
    if (error instanceof Error && error.cause === wouldLose) confirm(`${error.message} Download it anyway?`, () => download(true))
    else element('#save-error').textContent = `Error: ${reason(error)}`
  } finally {
    button.disabled = false
  }
}

// The event comes late, and the dialog may be open again by then.
dialog('#save').addEventListener('close', () => dialog('#save').open || writing.abort())

element('#save form').addEventListener('submit', event => {
  event.preventDefault()
  download(false)
})
