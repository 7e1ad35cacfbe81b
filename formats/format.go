package formats

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/life/life/formats/internal/output"
	"github.com/life/life/hashlife"
)

// A Format is a way to write a pattern down.
type Format uint8

// The formats. RLE and Macrocell hold everything in a [Document].
const (
	RLE       Format = iota // run-length encoded rows
	Cells                   // plaintext: rows of . and O
	Life105                 // blocks of . and *, each with a position
	Life106                 // one pair of coordinates a line
	Macrocell               // the quadtree itself, for patterns of any size
	Apgcode                 // the name of a still life, oscillator or spaceship
	MCell                   // Mirek's Cellebration, which is read but not written
)

// A formatSpec is all that sets one format apart.
type formatSpec struct {
	option, title, extension string // its names: as an option, in a sentence, and on a file

	read  func(*decoding) (*hashlife.Pattern, error)
	plan  func(*encoding) // nil if it cannot be written
	cells output.Body     // nil if the plan holds them
}

func (f Format) spec() formatSpec {
	if f > MCell {
		return formatSpec{option: fmt.Sprintf("Format(%d)", uint8(f))}
	}
	return [...]formatSpec{
		RLE:       {"rle", "RLE", ".rle", readRLE, planRLE, output.RLE},
		Cells:     {"cells", "plaintext (.cells)", ".cells", readRows, planCells, output.Cells},
		Life105:   {"life105", "Life 1.05", ".lif", readRows, planLife, output.Life105},
		Life106:   {"life106", "Life 1.06", ".lif", readLife106, planLife, output.Life106},
		Macrocell: {"macrocell", "macrocell", ".mc", readMacrocell, planMacrocell, output.Macrocell},
		Apgcode:   {"apgcode", "an apgcode", ".txt", readApgcode, planApgcode, nil},
		MCell:     {"mcell", "MCell", ".mcl", readMCell, nil, nil},
	}[f]
}

// String returns the name that [ParseFormat] reads, or mcell.
func (f Format) String() string { return f.spec().option }

// Extension returns the usual ending of a file in the format, such as ".rle".
func (f Format) Extension() string { return f.spec().extension }

// ParseFormat returns the format called rle, cells, life105, life106, macrocell
// or apgcode. It also takes plaintext, and extensions such as mc.
func ParseFormat(name string) (Format, error) {
	word := strings.ToLower(strings.TrimPrefix(name, "."))
	for f := range MCell {
		if word == f.String() {
			return f, nil
		}
	}
	if word == "plaintext" {
		return Cells, nil
	}
	if f, ok := formatOfExtension("." + word); ok {
		return f, nil
	}
	return 0, fmt.Errorf("unknown format %q; use rle, cells, life105, life106, macrocell or apgcode", name)
}

// FormatOf returns the format that a file's name asks for: .rle, .cells, .lif or
// .life (Life 1.06) or .mc, in any letter case and with or without .gz.
func FormatOf(path string) (Format, bool) {
	return formatOfExtension(filepath.Ext(strings.TrimSuffix(strings.ToLower(path), gzipExtension)))
}

const gzipExtension = ".gz"

func formatOfExtension(extension string) (Format, bool) {
	f, ok := map[string]Format{".rle": RLE, ".cells": Cells, ".lif": Life106, ".life": Life106, ".mc": Macrocell}[extension]
	return f, ok
}
