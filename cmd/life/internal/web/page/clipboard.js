// Copying. The server keeps the cells, and gives the text that stands for them on the system's clipboard.

import { ask } from './link.js'
import { tell } from './panels.js'

/** The number of a copy that has not reached the system's clipboard, or 0. */
let missing = 0
let copies = 0

/** Reports whether the system's clipboard is older than the last copy. */
export const clipboardIsBehind = () => missing !== 0

/** @param {'copy' | 'cut'} verb */
export async function copy(verb) {
  const [before, number] = [missing, ++copies]
  missing = number
  const text = ask(verb).then(answer => answer.copied)
  const content = text.then(copied => (copied ? new Blob([copied], { type: 'text/plain' }) : Promise.reject(new Error('nothing was copied'))))
  content.catch(() => {}) // a browser that refuses never looks at it
  try {
    // Safari allows this only during the key press or the click, so it is given the promise of a text.
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': content })])
    if (missing === number) missing = 0
  } catch {
    if (await text) requestAnimationFrame(() => tell({ id: 0, tone: 'warning', offers: null, text: 'Copied, but the browser keeps it from other programs. Paste works here.' }))
    else if (missing === number) missing = before
  }
}

// From now on the user may copy something newer.
for (const kind of ['blur', 'copy', 'cut']) window.addEventListener(kind, () => { missing = 0 })
