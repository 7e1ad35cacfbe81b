// A sheet is the server's picture of some of the world: a byte for each pixel, and after those any marks of a lesson.

export class Sheet {
  id = 0
  bytes = new Uint8Array()
  #canvas = new OffscreenCanvas(1, 1)
  #buffer = new ArrayBuffer(0)
  #painted = 0

  /**
   * Takes the next of some buffers, if the image is a new one.
   * @param {SheetImage | null} image @param {ArrayBuffer[]} buffers
   */
  receive(image, buffers) {
    if (image && image.id !== this.id) {
      this.id = image.id
      this.bytes = unpacked(new Uint8Array(buffers.shift() ?? new ArrayBuffer(0)), image.width * image.height * (image.taught ? 2 : 1))
    }
  }

  /**
   * Returns the pixels in their colours, on nothing, in the corner of a canvas. That and the buffer
   * only grow, since fresh memory costs more than painting.
   * @param {SheetImage} image
   */
  picture({ id, width, height, palette }) {
    if (this.#painted === id) return this.#canvas
    const colours = new Uint8Array(256 * 4)
    const view = new DataView(colours.buffer)
    palette.forEach((hex, i) => i > 0 && view.setUint32(4 * i, parseInt(`${hex.slice(1)}ff`, 16)))
    const length = width * height
    if (this.#buffer.byteLength < 4 * length) this.#buffer = new ArrayBuffer(5 * length)
    if (this.#canvas.width < width) this.#canvas.width = width
    if (this.#canvas.height < height) this.#canvas.height = height
    colourIn(new Uint32Array(this.#buffer, 0, length), this.bytes, new Uint32Array(colours.buffer))
    this.#canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(this.#buffer, 0, 4 * length), width), 0, 0)
    this.#painted = id
    return this.#canvas
  }
}

/**
 * Undoes packed in sheet.go: a zero is followed by how many it stands for.
 * @param {Uint8Array} packed @param {number} length
 */
function unpacked(packed, length) {
  const bytes = new Uint8Array(length)
  for (let from = 0, to = 0; to < length && from < packed.length; from++) {
    if (packed[from] === 0) to += packed[++from]
    else bytes[to++] = packed[from]
  }
  return bytes
}

/** @param {Uint32Array} pixels @param {Uint8Array} indexes @param {Uint32Array} colours */
function colourIn(pixels, indexes, colours) {
  const count = pixels.length
  for (let i = 0; i < count; i++) pixels[i] = colours[indexes[i]]
}
