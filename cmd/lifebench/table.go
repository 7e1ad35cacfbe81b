package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

// table prints rows as they are measured: a reference, then each variant of life against it.
type table struct {
	out      io.Writer
	variants []variant
	rows     int
	logSums  []float64 // of the speed ratios, by variant
}

func newTable(out io.Writer, variants []variant) *table {
	return &table{out: out, variants: variants, logSums: make([]float64, len(variants))}
}

func (t *table) line(cells ...string) { fmt.Fprintf(t.out, "| %s |\n", strings.Join(cells, " | ")) }

func (t *table) heading() {
	cells := []string{"Workload", "Against", "Time, peak"}
	for _, v := range t.variants {
		cells = append(cells, v.String(), "Speed", "Memory")
	}
	t.line(cells...)
	fmt.Fprintf(t.out, "|---|---|%s\n", strings.Repeat("--:|", len(cells)-2))
}

func (t *table) add(name, against string, reference measurement, ours []measurement) {
	if t.rows++; t.rows == 1 {
		t.heading()
	}
	cells := []string{name, against, reference.String()}
	for i, m := range ours {
		speed := reference.time.Seconds() / m.time.Seconds()
		t.logSums[i] += math.Log(speed)
		cells = append(cells, m.String(), ratio(speed), ratio(float64(m.peak)/float64(reference.peak)))
	}
	t.line(cells...)
}

func (t *table) finish() error {
	if t.rows == 0 {
		return errors.New("no row matches --only")
	}
	cells := []string{"**Geometric mean**", "", ""}
	for _, sum := range t.logSums {
		cells = append(cells, "", "**"+ratio(math.Exp(sum/float64(t.rows)))+"**", "")
	}
	t.line(cells...)
	return nil
}

func (m measurement) String() string {
	return fmt.Sprintf("%.3f s, %d MiB", m.time.Seconds(), m.peak>>20)
}

func ratio(r float64) string {
	switch {
	case math.IsNaN(r):
		return "?"
	case r < 1:
		return fmt.Sprintf("%.2fx", r)
	}
	return fmt.Sprintf("%.1fx", r)
}
