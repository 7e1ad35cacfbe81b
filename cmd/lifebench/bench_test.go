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
	table := newTable(&out, variants("avx2", "", "2"), "")
	table.add("a", result{reference: measurement{name: "bgolly", time: 2 * time.Second, peak: 8 << 20}, ours: []measurement{{time: time.Second, peak: 2 << 20}}})
	table.add("b", result{reference: measurement{name: "bgolly", time: 8 * time.Second, peak: 1 << 20}, ours: []measurement{{time: time.Second, peak: 3 << 20}}})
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

func TestTableWithAnotherBinaryAndMissingTimes(t *testing.T) {
	var out strings.Builder
	table := newTable(&out, variants("", "tiles", ""), "old")
	ours := []measurement{{time: time.Second}}
	table.add("a", result{measurement{name: "HashLife", time: 15 * time.Second, cutOff: true}, measurement{time: 9 * time.Second}, ours})
	table.skip("b", "find it")
	table.add("c", result{other: measurement{time: time.Second}, ours: ours})
	const want = `| Workload | Against | Time, peak | old | life tiles | Speed | Memory | Against old |
|---|---|--:|--:|--:|--:|--:|--:|
| a | HashLife | over 15 s | 9.000 s, 0 MiB | 1.000 s, 0 MiB | over 15.0x |  | 9.0x |
| c |  |  | 1.000 s, 0 MiB | 1.000 s, 0 MiB |  |  | 1.00x |
| **Geometric mean** |  |  |  |  | **over 15.0x** |  | **3.0x** |

Skipped b: find it.
`
	if err := table.finish(); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}

// pentomino returns a bench and a way to run bgolly on the R-pentomino.
func pentomino(t *testing.T) (*bench, func(a golly.Algorithm, generation string) command) {
	golly.Tool(t, "bgolly")
	file := filepath.Join(t.TempDir(), "r.rle")
	if err := os.WriteFile(file, []byte("x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	b := &bench{runs: 1, table: newTable(new(strings.Builder), variants("", "", ""), "")}
	return b, func(a golly.Algorithm, generation string) command { return b.gollyJump(a, file, generation, 100) }
}

func TestPopulationsMustAgree(t *testing.T) {
	b, jump := pentomino(t)
	reference := []command{jump(golly.HashLife, "8")}
	if _, err := b.compare(comparison{ours: jump(golly.QuickLife, "8"), references: reference}); err != nil {
		t.Error(err)
	}
	if _, err := b.compare(comparison{ours: jump(golly.QuickLife, "100"), references: reference}); err == nil {
		t.Error("two different populations passed")
	}
}

// QuickLife would need days for 2^40 generations.
func TestALoserIsCutOff(t *testing.T) {
	b, jump := pentomino(t)
	fast, endless := jump(golly.HashLife, "2^40"), jump(golly.QuickLife, "2^40")
	b.runs = 2
	r, err := b.compare(comparison{ours: fast, references: []command{fast, endless}})
	if err != nil || r.reference.name != "HashLife" || r.reference.cutOff {
		t.Errorf("got %v and %s %v", err, r.reference.name, r.reference)
	}
	b.gollyLimit = 200 * time.Millisecond
	r, err = b.compare(comparison{ours: fast, references: []command{endless}})
	if err != nil || r.reference.String() != "over 0.2 s" {
		t.Errorf("with a limit, got %v and %v", err, r.reference)
	}
}
