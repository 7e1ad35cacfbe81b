package frame

import (
	"os"
	"strings"
	"testing"
)

func TestExpandWildcards(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.rle", "B.RLE", "c[1].mc", "2x60"} {
		if err := os.WriteFile(name, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct{ synopsis, args, want string }{
		{"SOURCE... [DEST]", "*.rle c[1].m? *.lif glider", "B.RLE a.rle c[1].mc *.lif glider"},
		{"SOURCE COUNT", "a.* 2**60", "a.rle 2**60"},
		{"[WORD...]", "*", "*"},
	} {
		if got := strings.Join(expandWildcards(test.synopsis, strings.Fields(test.args)), " "); got != test.want {
			t.Errorf("%s became %s, want %s", test.args, got, test.want)
		}
	}
}
