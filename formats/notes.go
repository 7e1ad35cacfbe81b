package formats

import (
	"cmp"
	"runtime"
	"strings"

	"github.com/life/life/formats/internal/budget"
	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/hashlife"
)

const (
	maxNote  = 1 << 20
	maxNotes = 16 << 20

	// Golly reads the far end of a very long comment as cells. So such a comment
	// is written in pieces of about foldAt bytes, and each but the first follows a
	// foldMark: "#+" or "!+".
	foldAt   = 8000
	foldMark = "+"

	// Formats with only one kind of comment carry name and author behind a label.
	nameLabel   = "Name:"
	authorLabel = "Author:"
)

// checkNotes applies the limits on one line of comment and on all, the same for reading and writing.
func (l Location) checkNotes(length, total int) error {
	switch {
	case length > maxNote:
		return l.noteTooLong()
	case total > maxNotes:
		return l.overLimit("the comments are over the limit of 16 MiB in all")
	}
	return nil
}

func (l Location) noteTooLong() error {
	return l.overLimit("a comment line is over the limit of 1 MiB")
}

type noteKind uint8

const (
	nameNote noteKind = iota
	authorNote
	commentNote
	noteKinds
)

// notes collects a file's name, author and comments.
type notes struct {
	hold        *budget.Hold
	lines, size int
	text        [noteKinds][]byte // each comment follows a newline

	last       noteKind
	lastLength int
	foldable   bool // the last line was long enough to have been folded
}

// add takes a second name or author as a comment.
func (n *notes) add(kind noteKind, words string, at Location) error {
	if kind != commentNote {
		words = strings.TrimLeft(words, " \t")
	}
	if len(n.text[kind]) > 0 {
		kind = commentNote
	}
	if kind == commentNote {
		n.text[kind] = append(n.text[kind], '\n')
	}
	n.lines++
	n.last, n.lastLength = kind, 0
	return n.extend(words, at)
}

func (n *notes) extend(words string, at Location) error {
	n.text[n.last] = append(n.text[n.last], words...)
	n.lastLength += len(words)
	n.foldable = len(words) >= foldAt/2
	n.size += len(words)
	return cmp.Or(at.checkNotes(n.lastLength, n.size+n.lines), n.hold.Cover(int64(3*(n.size+n.lines)/2))) // text grows by copying
}

// cutLabel tells whether a label makes a comment the name or the author.
func (n *notes) cutLabel(words string) (noteKind, string) {
	for kind, label := range [...]string{nameNote: nameLabel, authorNote: authorLabel} {
		if syntax.HasPrefixFold(words, label) && len(n.text[kind]) == 0 {
			return noteKind(kind), words[len(label):]
		}
	}
	return commentNote, words
}

// moveTo gives doc its text, which counts against u's budget for as long as it is in use.
func (n *notes) moveTo(doc *Document, u *hashlife.Universe) error {
	const stringHeader = 16
	kept := budget.NewHold(u)
	if err := kept.Cover(int64(n.size + (1+stringHeader)*n.lines)); err != nil {
		return err
	}
	doc.Name, doc.Author = string(n.text[nameNote]), string(n.text[authorNote])
	if comments := n.text[commentNote]; len(comments) > 0 {
		doc.Comments = strings.Split(string(comments[1:]), "\n")
		runtime.AddCleanup(&doc.Comments[0], (*budget.Hold).Release, kept)
	} else {
		kept.Release()
	}
	return nil
}

// A noteStyle gives the start of the line for each kind of note in one format.
type noteStyle [noteKinds]string

// addNotes adds the name, the author and the comments to the head, as lines of plain text.
// beforeComments goes in as it is.
func (e *encoding) addNotes(style noteStyle, beforeComments string) {
	total := 0
	add := func(kind noteKind, words string) {
		words = strings.TrimRight(Printable(words), " ")
		if kind != commentNote {
			words = strings.TrimLeft(words, " ")
		}
		if e.err == nil && (words != "" || kind == commentNote) {
			total += len(words) + 1
			e.fail(cmp.Or(e.file.checkNotes(len(words), total), e.hold.Cover(int64(2*(len(e.head)+len(words))))))
			if e.err == nil {
				e.head = appendFolded(e.head, style[kind], words)
			}
		}
	}
	add(nameNote, e.doc.Name)
	add(authorNote, e.doc.Author)
	e.head = append(e.head, beforeComments...)
	for _, comment := range e.doc.Comments {
		for line := range strings.SplitSeq(strings.ReplaceAll(comment, "\r\n", "\n"), "\n") {
			add(commentNote, line)
		}
	}
}

func appendFolded(out []byte, start, words string) []byte {
	out = append(out, start...)
	if words != "" {
		out = append(out, ' ')
	}
	for len(words) > foldAt {
		// A piece must end on a whole character, and not in a blank, which is trimmed.
		piece := strings.TrimRight(strings.ToValidUTF8(words[:foldAt], ""), " ")
		if len(piece) < foldAt/2 { // thousands of blanks in a row: shorten them
			words = piece + " " + strings.TrimLeft(words[len(piece):], " ")
			continue
		}
		out = append(append(out, piece...), '\n', start[0])
		out = append(out, foldMark...)
		words = words[len(piece):]
	}
	return append(append(out, words...), '\n')
}
