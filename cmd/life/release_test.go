package main

// These tests hold life to what it has released. Each folder testdata/release-COMMIT
// was written by that commit, so nothing there may be regenerated or edited.

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
)

const releaseFolder = "testdata/release-1513278"

// secondRelease leads from there to the files of the next.
const secondRelease = "../release-08d1397/"

// contents is all that a file says. A cell is "x,y", with a * for each state above the first.
type contents struct {
	rule, generation string
	cells            []string
	name, author     string
	comments         []string
}

// drawn lists the cells of rows of . O and *, whose top-left corner is at left,top.
func drawn(left, top string, rows string) (cells []string) {
	plus := func(digits string, n int) *big.Int {
		sum, _ := new(big.Int).SetString(digits, 10)
		return sum.Add(sum, big.NewInt(int64(n)))
	}
	for y, row := range strings.Fields(rows) {
		for x, mark := range row {
			if mark != '.' {
				cells = append(cells, fmt.Sprintf("%d,%d%s", plus(left, x), plus(top, y), strings.Trim(string(mark), "O")))
			}
		}
	}
	return cells
}

func contentsOf(t *testing.T, file []byte) contents {
	t.Helper()
	u, err := hashlife.New(hashlife.Options{Memory: 64 << 20, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	doc, err := formats.Read(u, bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if len(doc.Warnings) > 0 {
		t.Errorf("warnings: %v", doc.Warnings)
	}
	p := doc.Pattern
	c := contents{p.Rule().String(), p.Generation().String(), nil, doc.Name, doc.Author, slices.Concat(doc.Comments)}
	for run := range p.Runs() {
		for i := range run.Length {
			at := hashlife.Pt(run.X+i, run.Y)
			if run.Origin != nil {
				at.X.Add(at.X, run.Origin.X)
				at.Y.Add(at.Y, run.Origin.Y)
			}
			c.cells = append(c.cells, fmt.Sprintf("%d,%d%s", at.X, at.Y, strings.Repeat("*", int(run.State)-1)))
		}
	}
	return c
}

func readReleased(t *testing.T, name string) []byte {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(releaseFolder, name))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// releasedRows yields the rows of a table, less its heading.
func releasedRows(t *testing.T, name string) (rows [][]string) {
	for line := range strings.Lines(string(readReleased(t, name))) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

// lifeOutput runs life among the released files, and returns its stdout.
func lifeOutput(t *testing.T, args ...string) []byte {
	t.Helper()
	life := exec.Command("life", args...)
	var stderr bytes.Buffer
	life.Dir, life.Stderr = releaseFolder, &stderr
	out, err := life.Output()
	if len(out) == 0 {
		t.Fatalf("life %v: %v\n%s", args, err, &stderr)
	}
	return out
}

func TestReleasedFilesOpenWhole(t *testing.T) {
	const shape = "OO.O ..O. O..."
	sample := func(rule, generation, left, top string) contents {
		return contents{rule, generation, drawn(left, top, shape), "Sample", "Zoë, 1970", []string{"First comment", "Second: $ and ! stay text"}}
	}
	const farLeft, farTop = "999999999999999999999999999993", "-9999999999999999999999988"
	for names, want := range map[string]contents{
		"sample.rle sample.rle.gz sample.mc sample.mc.gz": sample("B36/S23", "345", "-7", "12"),
		"sample.lif sample.lif.gz sample-105.lif":         sample("B36/S23", "0", "-7", "12"),
		"sample.cells sample.cells.gz":                    sample("B3/S23", "0", "0", "0"),
		"far.rle far.mc":                                  sample("B36/S23", "345", farLeft, farTop),
		"far.lif":                                         sample("B36/S23", "0", farLeft, farTop),

		"glider.apg":             {rule: "B3/S23", generation: "0", cells: drawn("0", "0", "OOO ..O .O.")},
		"blinker.apg":            {rule: "B36/S23", generation: "0", cells: drawn("0", "0", "O O O")},
		"species.rle species.mc": {rule: "Immigration", generation: "6", cells: drawn("-2", "-1", "O*.O ..*. O...")},
		"grid.rle grid.mc":       {rule: "B3/S23:K10*,8", generation: "9", cells: drawn("-5", "-4", shape)},
		// The holes in a live background, three generations after the shape.
		"b0.rle b0.mc": {rule: "B03/S23", generation: "3", cells: drawn("-1", "-1", ".OOOOOO .O..OOO .OOOOOO OO...O. OO.OO.. OOO....")},
		"folded.rle folded.mc folded.cells folded.lif": {
			rule: "B3/S23", generation: "0", cells: drawn("0", "0", shape),
			comments: []string{strings.Repeat("fold é ", 1300) + "end", "After"},
		},
	} {
		for name := range strings.FieldsSeq(names) {
			t.Run(name, func(t *testing.T) {
				if got := contentsOf(t, readReleased(t, name)); !reflect.DeepEqual(got, want) {
					t.Errorf("got  %q\nwant %q", got, want)
				}
			})
		}
	}
}

func TestReleasedFilesOfManyStatesOpenWhole(t *testing.T) {
	cell := func(x, y, state int) string { return fmt.Sprintf("%d,%d%s", x, y, strings.Repeat("*", state-1)) }
	for name, want := range map[string]contents{
		"history":     {rule: "LifeHistory", cells: []string{cell(0, 0, 1), cell(1, 0, 2), cell(2, 0, 3), cell(0, 1, 4), cell(1, 1, 5), cell(2, 1, 6)}},
		"super":       {rule: "LifeSuper", cells: []string{cell(0, 0, 6), cell(1, 0, 2), cell(1, 1, 25), cell(2, 1, 3)}},
		"generations": {rule: "345/2/200", cells: []string{cell(0, 0, 1), cell(1, 0, 2), cell(1, 1, 199), cell(2, 1, 25)}},
		"wireworld":   {rule: "WireWorld:P9,9", cells: []string{cell(-4, -4, 2), cell(-3, -4, 1), cell(-2, -4, 3), cell(-1, -4, 3)}},
		"embedded":    {rule: "Fade", cells: []string{cell(0, 0, 1), cell(1, 0, 2), cell(2, 1, 1)}},
	} {
		want.generation = "0"
		for _, file := range []string{name + ".rle", name + ".mc"} {
			if got := contentsOf(t, readReleased(t, secondRelease+file)); !reflect.DeepEqual(got, want) {
				t.Errorf("%s:\ngot  %q\nwant %q", file, got, want)
			}
		}
	}
	if got, want := lifeOutput(t, "convert", secondRelease+"embedded.mc", "-"), readReleased(t, secondRelease+"embedded.rle"); !bytes.Equal(got, want) {
		t.Errorf("the embedded rule came out as\n%s", got)
	}
}

// copyReleased returns a copy of a file that a test may write to.
func copyReleased(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), filepath.Base(name))
	if err := os.WriteFile(path, readReleased(t, name), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReleasedLabelsStillNameTheirRuns(t *testing.T) {
	for name, run := range map[string]string{"labelled.mc": "acorn --rule B2/S1:T24,24", "labelled-history.rle": "glider --history"} {
		checkpoint := copyReleased(t, secondRelease+name)
		resumed := lifeOutput(t, "jump", checkpoint, "1100", "--until", "-o", "-")
		unbroken := lifeOutput(t, append(strings.Fields("jump "+run+" 1100 -o - --checkpoint"), checkpoint)...)
		if !bytes.Equal(resumed, unbroken) {
			t.Errorf("%s resumed:\n%s\nunbroken:\n%s", name, resumed, unbroken)
		}
	}
}

func TestReleasedSearchGoesOn(t *testing.T) {
	search := []string{"search", "--seed", "kept", "--soups", "60", "--json"}
	resumed := lifeOutput(t, append(search, "-o", copyReleased(t, secondRelease+"search.json"))...)
	if unbroken := lifeOutput(t, search...); !bytes.Equal(resumed, unbroken) {
		t.Errorf("resumed:\n%s\nunbroken:\n%s", resumed, unbroken)
	}
}

// The checkpoint is of the acorn at generation 2,499,840, left by a --timeout. The
// cells wanted come from a plain simulation of every generation from the acorn on.
func TestReleasedCheckpointResumes(t *testing.T) {
	want := contents{"B2/S1:T24,24", "2501000", drawn("-12", "-12", `
		...O.....O..O....O..O...
		...OOO...O..OO..OO..O...
		...........O.O..OO...O..
		..O..........O....OOO.O.
		..OO...O...O............
		.......O.....OO.....OO.O
		........OOO.O.......OO.O
		...O..O.OO............OO
		..O..O.OOO........OO.O..
		.OO..O......O..O....OO..
		..........O.........O.O.
		.O.....O.....O..O.O....O
		OOO.....OOO...OOO.......
		.......OO.......OO......
		..OO...OOO......O.......
		.......O..........O.....
		......O............O....
		......O.O...O.O....O....
		......O..O.O..OO...O....
		...................O...O
		...OOOO.O..............O
		.....OO.O..........O....
		OO...O...O.O...O....O...
		O..OOO.....O....O.......`),
		"Acorn", "Charles Corderman", []string{"Seven cells that grow for 5206 generations before settling into 633."},
	}
	got := contentsOf(t, lifeOutput(t, "jump", "checkpoint.mc", want.generation, "--until", "-o", "-"))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestReleasedSoupRecipes(t *testing.T) {
	t.Parallel()
	for _, row := range releasedRows(t, "soups.tsv") {
		cells := contentsOf(t, lifeOutput(t, strings.Fields("soup "+row[0])...)).cells
		got := fmt.Sprintf("%d %x", len(cells), sha256.Sum256([]byte(strings.Join(cells, " "))))
		if want := row[1] + " " + row[2]; got != want {
			t.Errorf("life soup %s: population and digest are %s, want %s", row[0], got, want)
		}
	}
}

func TestReleasedJSONKeepsItsKeysAndTypes(t *testing.T) {
	t.Parallel()
	for _, row := range releasedRows(t, "json.tsv") {
		args := strings.Fields(row[0] + " --json")
		for i := range args {
			args[i] = strings.Replace(args[i], "OUT", t.TempDir(), 1)
		}
		got := jsonTypes(t, lifeOutput(t, args...))
		for path, want := range jsonTypes(t, []byte(row[1])) {
			// A build records its commit only if it was made in a clone, and more patterns have names than did.
			if got[path] != want && !((path == ".commit" || path == ".name") && got[path] == "string") {
				t.Errorf("life %s: %s is %q, want %s", row[0], path, got[path], want)
			}
		}
	}
}

// jsonTypes maps the path of every value, such as .objects[0].count, to its type.
func jsonTypes(t *testing.T, text []byte) map[string]string {
	var root any
	if err := json.Unmarshal(text, &root); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	types := map[string]string{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		types[path] = fmt.Sprintf("%T", value)
		switch value := value.(type) {
		case map[string]any:
			for key, member := range value {
				walk(path+"."+key, member)
			}
		case []any:
			for i, element := range value {
				walk(fmt.Sprintf("%s[%d]", path, i), element)
			}
		}
	}
	walk("", root)
	return types
}
