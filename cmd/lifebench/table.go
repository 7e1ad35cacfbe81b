package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

// A result has the best run of each side of a comparison. The reference and the
// other binary may not have been run.
type result struct {
	reference, other measurement
	ours             []measurement // by variant
}

// table prints rows as they are measured: a reference and perhaps another life
// binary, then each variant of life against them.
type table struct {
	out      io.Writer
	variants []variant
	other    string // what to call the other binary, if there is one
	rows     int
	means    []struct{ reference, other mean } // by variant
	notes    []string
}

func newTable(out io.Writer, variants []variant, other string) *table {
	return &table{out: out, variants: variants, other: other, means: make([]struct{ reference, other mean }, len(variants))}
}

func (t *table) line(cells ...string) { fmt.Fprintf(t.out, "| %s |\n", strings.Join(cells, " | ")) }

// withOther appends a cell that is there only if another binary is timed.
func (t *table) withOther(cells []string, cell string) []string {
	if t.other == "" {
		return cells
	}
	return append(cells, cell)
}

func (t *table) heading() {
	cells := t.withOther([]string{"Workload", "Against", "Time, peak"}, t.other)
	for _, v := range t.variants {
		cells = t.withOther(append(cells, v.String(), "Speed", "Memory"), "Against "+t.other)
	}
	t.line(cells...)
	fmt.Fprintf(t.out, "|---|---|%s\n", strings.Repeat("--:|", len(cells)-2))
}

func (t *table) add(name string, r result) {
	if t.rows == 0 {
		t.heading()
	}
	t.rows++
	cells := t.withOther([]string{name, r.reference.name, r.reference.String()}, r.other.String())
	for i, m := range r.ours {
		memory := ""
		if r.reference.taken() && !r.reference.cutOff {
			memory = ratio(float64(m.peak) / float64(r.reference.peak))
		}
		cells = append(cells, m.String(), t.means[i].reference.add(r.reference, m), memory)
		cells = t.withOther(cells, t.means[i].other.add(r.other, m))
	}
	t.line(cells...)
}

func (t *table) skip(name, remedy string) {
	t.notes = append(t.notes, fmt.Sprintf("Skipped %s: %s.", name, remedy))
}

func (t *table) finish() error {
	if t.rows == 0 && len(t.notes) == 0 {
		return errors.New("no row matches --only")
	}
	if t.rows > 0 {
		cells := t.withOther([]string{"**Geometric mean**", "", ""}, "")
		for _, m := range t.means {
			cells = t.withOther(append(cells, "", m.reference.String(), ""), m.other.String())
		}
		t.line(cells...)
	}
	for _, note := range t.notes {
		fmt.Fprintf(t.out, "\n%s\n", note)
	}
	return nil
}

// A mean is the geometric mean of a column of speeds.
type mean struct {
	logSum float64
	count  int
	bound  string // "over " once a speed was only a lower bound
}

// add counts the speed of ours against theirs, and returns it as a cell.
func (m *mean) add(theirs, ours measurement) string {
	if !theirs.taken() {
		return ""
	}
	speed := theirs.time.Seconds() / ours.time.Seconds()
	m.logSum += math.Log(speed)
	m.count++
	if theirs.cutOff {
		m.bound = "over "
		return m.bound + ratio(speed)
	}
	return ratio(speed)
}

func (m mean) String() string {
	if m.count == 0 {
		return ""
	}
	return "**" + m.bound + ratio(math.Exp(m.logSum/float64(m.count))) + "**"
}

func (m measurement) String() string {
	switch {
	case !m.taken():
		return ""
	case m.cutOff:
		return fmt.Sprintf("over %g s", m.time.Seconds())
	}
	return fmt.Sprintf("%.3f s, %d MiB", m.time.Seconds(), m.peak>>20)
}

func ratio(r float64) string {
	switch {
	case math.IsNaN(r):
		return "?"
	case r < 2:
		return fmt.Sprintf("%.2fx", r)
	}
	return fmt.Sprintf("%.1fx", r)
}
