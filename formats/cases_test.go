package formats_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/life/life/formats"
)

// caseMessages holds, for each error row of cases.tsv, what its note asks for.
func caseMessages() map[string][]string {
	return map[string][]string{
		"bad-unknown-rule.rle":          {":1:", "Wobble"},
		"bad-rule-digit.rle":            {":1:", "B39/S23"},
		"bad-states-two-state-rule.rle": {":2:", "letter C"},
		"bad-character.rle":             {":2:", "'?'"},
		"bad-count-overflow.rle":        {":2:", "count is too large"},
		"bad-cut-in-count.rle":          {":2:", "ends inside a count"},
		"bad-cut-between-items.rle":     {":3:", "without a !", "2 of their 6 rows"},
		"bad-html.rle":                  {"HTML"},
		"bad-empty.rle":                 {"input is empty"},
		"bad-truncated.rle.gz":          {"gzip data is cut short"},
		"bad-cells-prose.cells":         {":3:"},
		"bad-dblife.rle":                {":2:", "dblife format"},
		"bad-dblife-short-move.rle":     {":3:", "dblife format"},
		"bad-rle3.rle3":                 {":1:", "three-dimensional"},
		"bad-l106-one-number.lif":       {":3:"},
		"bad-mc-forward.mc":             {":3:", "node 3"},
		"bad-mc-level.mc":               {":3:", "wrong level"},
		"bad-apg-population.txt":        {"5 cells, not 6"},
		"bad-apg-growth.txt":            {"yl", "holds no cells"},
	}
}

func TestCases(t *testing.T) {
	table, err := os.ReadFile("testdata/cases.tsv")
	if err != nil {
		t.Fatal(err)
	}
	u := newUniverse(t)
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		column := strings.Split(row, "\t")
		file, outcome, want, note := column[0], column[1], strings.Join(column[2:5], " | "), column[5]
		t.Run(file, func(t *testing.T) {
			doc, err := formats.ReadFile(u, filepath.Join("testdata/cases", file))
			if outcome == "error" {
				wantError(t, err, append(caseMessages()[file], file)...)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			p := doc.Pattern
			live, err := p.Convert(p.Rule().Unmarked())
			if err != nil {
				t.Fatal(err)
			}
			if got := p.Rule().String() + " | " + p.Generation().String() + " | " + cellsOf(live); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if warns := strings.Contains(note, "warn"); warns != (len(doc.Warnings) > 0) {
				t.Errorf("warnings are %v, but the case is: %s", doc.Warnings, note)
			}
		})
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Errorf("error is %.300q; want one line with %q", err, part)
		}
	}
}
