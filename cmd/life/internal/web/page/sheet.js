// A sheet is the server's picture of some of the world: a byte for each pixel, and after those any marks of a lesson.

export class Sheet {
  id = 0
  bytes = new Uint8Array()
  #canvas = new OffscreenCanvas(1, 1)
  #painted = 0

  /**
   * Takes the next of some buffers, if the image is a new one.
   * @param {SheetImage | null} image @param {ArrayBuffer[]} buffers
   */
  receive(image, buffers) {
    if (image && image.id !== this.id) {
      this.id = image.id
      this.bytes = new Uint8Array(buffers.shift() ?? new ArrayBuffer(0))
    }
  }

  /**
   * Returns the pixels in their colours, on nothing.
   * @param {SheetImage} image
   */
  picture({ id, width, height, palette }) {
    if (this.#painted === id) return this.#canvas
    const colours = new Uint8Array(256 * 4)
    const view = new DataView(colours.buffer)
    palette.forEach((hex, i) => i > 0 && view.setUint32(4 * i, parseInt(`${hex.slice(1)}ff`, 16)))
    const image = new ImageData(width, height)
    colourIn(new Uint32Array(image.data.buffer), this.bytes, new Uint32Array(colours.buffer))
    Object.assign(this.#canvas, { width, height }).getContext('2d')?.putImageData(image, 0, 0)
    this.#painted = id
    return this.#canvas
  }
}

/** @param {Uint32Array} pixels @param {Uint8Array} indexes @param {Uint32Array} colours */
function colourIn(pixels, indexes, colours) {
  for (let i = 0; i < pixels.length; i++) {
    if (indexes[i] !== 0) pixels[i] = colours[indexes[i]]
  }
}
