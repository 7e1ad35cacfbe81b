// Package picture draws patterns as text, PNG, SVG and animated GIF.
//
// [Text], [Image] and [Animation] describe a picture and write it; their zero
// values fit the whole pattern. All three draw from a [Frame], which a program
// with a screen of its own can use directly: see [Fit] and [Capture].
//
// A picture costs its pixels plus the pattern's distinct nodes, whatever the
// population. Zoomed out, a pixel is lit if it holds any live cell and is
// shaded by how many, so nothing disappears at any scale.
//
// Everything here is safe for concurrent use. A picture past [MaxSide],
// [MaxPixels], [MaxFrames] or [MaxAnimationPixels] is refused before a byte is
// written. Other errors are the writer's, the context's, or a
// [hashlife.MemoryError].
package picture
