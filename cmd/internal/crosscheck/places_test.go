package crosscheck

import (
	"path/filepath"
	"testing"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/internal/golly"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

// The file's own comment gives the number.
func TestTheSynthesisOfTheHarborHas34Gliders(t *testing.T) {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		t.Fatal(err)
	}
	doc, err := formats.ReadFile(u, filepath.Join(golly.Patterns(t), "Life/Syntheses/make-harbor.rle"))
	if err != nil {
		t.Fatal(err)
	}
	objects, err := analysis.Objects(t.Context(), doc.Pattern)
	if err != nil || len(objects) != 34 {
		t.Fatalf("%d objects, %v", len(objects), err)
	}
	for _, object := range objects {
		if entry, _ := catalog.ByApgcode(doc.Pattern.Rule(), object.Apgcode); entry.Name != "glider" {
			t.Errorf("%+v is no glider", object)
		}
	}
}
