package ash

import (
	"crypto/sha256"
	"strconv"
	"testing"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/kernel"
	"github.com/life/life/hashlife/rule"
)

func BenchmarkSoups(b *testing.B) {
	k := New(rule.Rule{}, kernel.Auto, 400000)
	var cells []geom.Cell
	var work, age, lost int
	k.Burn(b.Context(), func(yield func(int64, []geom.Cell) bool) {
		for n := range b.N {
			d := sha256.Sum256([]byte("life" + strconv.Itoa(n)))
			cells = cells[:0]
			for i := range 256 {
				if d[i/8]>>(7-i%8)&1 != 0 {
					cells = append(cells, geom.Cell{X: int64(i % 16), Y: int64(i / 16)})
				}
			}
			if !yield(int64(n), cells) {
				return
			}
		}
	}, func(f *Fate) error {
		work += k.fires[len(k.fields)].Work()
		age += int(f.Age)
		if !f.Settled {
			lost++
			b.Log(f.Number, k.fires[len(k.fields)].Age())
		}
		return nil
	})
	b.ReportMetric(float64(work)/float64(b.N), "jobs")
	b.ReportMetric(float64(age)/float64(b.N), "age")
	b.ReportMetric(float64(lost), "lost")
}
