// Finding and making elements. Text only ever goes in as text.

/**
 * Returns the element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function the(selector, type) {
  const found = document.querySelector(selector)
  if (!(found instanceof type)) throw new Error(`the page lacks ${selector}`)
  return found
}

/** @param {string} selector */
export const element = selector => the(selector, HTMLElement)

/** @param {string} selector */
export const input = selector => the(selector, HTMLInputElement)

/** @param {string} selector */
export const dialog = selector => the(selector, HTMLDialogElement)

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)].filter(e => e instanceof HTMLElement)

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const made = document.createElement(tag)
  Object.assign(made, properties)
  made.append(...children)
  return made
}

/**
 * Returns a button that sends a verb, with any text.
 * @param {string} verb @param {string} text @param {(Node | string)[]} children
 */
export function sender(verb, text, ...children) {
  const button = make('button', {}, ...children)
  button.dataset.do = verb
  button.value = text
  return button
}

/**
 * Returns a function that calls show only when its value differs from the last.
 * @template T
 * @param {(value: T) => void} show
 */
export function onChange(show) {
  let last = ''
  return (/** @type {T} */ value) => {
    const now = JSON.stringify(value)
    if (now === last) return
    last = now
    show(value)
  }
}

/**
 * Gives a canvas a pixel for each of the screen's, and returns its context.
 * @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 */
export function sharpContext(canvas, width, height) {
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)]
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down]
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: canvas !== stage }))
}

/** @param {string} name of a colour in the style sheet */
export const colour = name => getComputedStyle(document.body).getPropertyValue(`--${name}`)

export const stage = the('#stage', HTMLCanvasElement)
