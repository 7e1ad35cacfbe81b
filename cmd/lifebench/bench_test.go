package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/life/life/cmd/internal/golly"
)

func TestPrintedPopulation(t *testing.T) {
	for output, want := range map[string]string{
		`{"name":"","population":"166713"}`:                   "166713",
		"This is bgolly\n0: 36\n1,000,000: 166,713\n":         "166713",
		"This is bgolly\n0: 36\n1,024: 221\n(->out.rle)\n":    "221",
		"This is bgolly\nFatal error: cannot open the file\n": "",
	} {
		if got := printedPopulation([]byte(output)); got != want {
			t.Errorf("%q: got %q, want %q", output, got, want)
		}
	}
}

func TestTableGivesRatiosAndTheirGeometricMean(t *testing.T) {
	var out strings.Builder
	table := newTable(&out, variants([]string{"avx2"}, []int{2}))
	table.add("a", "bgolly", measurement{time: 2 * time.Second, peak: 8 << 20}, []measurement{{time: time.Second, peak: 2 << 20}})
	table.add("b", "bgolly", measurement{time: 8 * time.Second, peak: 1 << 20}, []measurement{{time: time.Second, peak: 3 << 20}})
	const want = `| Workload | Against | Time, peak | life avx2, 2 threads | Speed | Memory |
|---|---|--:|--:|--:|--:|
| a | bgolly | 2.000 s, 8 MiB | 1.000 s, 2 MiB | 2.0x | 0.25x |
| b | bgolly | 8.000 s, 1 MiB | 1.000 s, 3 MiB | 8.0x | 3.0x |
| **Geometric mean** |  |  |  | **4.0x** |  |
`
	if err := table.finish(); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}

func TestPopulationsMustAgree(t *testing.T) {
	golly.Tool(t, "bgolly")
	file := filepath.Join(t.TempDir(), "r.rle")
	if err := os.WriteFile(file, []byte("x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	b := &bench{runs: 1, table: newTable(new(strings.Builder), variants(nil, nil))}
	reference := []command{gollyJump("HashLife", file, "8", 100)}
	if err := b.compete("same", contest{ours: gollyJump("QuickLife", file, "8", 100), references: reference}); err != nil {
		t.Error(err)
	}
	if err := b.compete("other", contest{ours: gollyJump("QuickLife", file, "100", 100), references: reference}); err == nil {
		t.Error("two different populations passed")
	}
}
