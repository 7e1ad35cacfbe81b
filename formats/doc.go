// Package formats reads and writes the files that Life patterns are kept in: RLE,
// plaintext (.cells), Life 1.05, Life 1.06, macrocell and apgcodes, each of them
// plain or gzipped. It also reads MCell files.
//
// [Read] tells the format from the content and sees through what editors, mail,
// forums and spreadsheets do to text. It never guesses silently: input that is
// damaged or ambiguous gives an error or a [Warning] with its line. [Write]
// warns of whatever the format cannot hold, and checks every limit before it
// writes a byte. [WriteFile] replaces a file whole or not at all. A [Stream] reads
// a text that holds many patterns.
//
// # Cost
//
// Input and output are streamed, so memory follows the pattern's distinct nodes.
// Macrocell files take time in nodes, RLE in runs, and the others in cells.
//
// # Concurrency
//
// Everything but a [Stream] is safe for concurrent use, as long as a [Document] is
// not changed while it is being written.
//
// # Errors
//
// Bad input gives a [*SyntaxError], an [*UnsupportedError] or a [*LimitError],
// which read "FILE:LINE: cause". Errors of the context, the file system and
// package hashlife can be found with [errors.Is] and [errors.As].
package formats
