package formats_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/life/life/formats"
)

// soupFile returns a random square, half of it live, as a file.
func soupFile(b *testing.B, side int, f formats.Format) string {
	random := rand.New(rand.NewPCG(1, 2))
	var items strings.Builder
	for range side {
		for range side {
			items.WriteByte("bo"[random.IntN(2)])
		}
		items.WriteByte('$')
	}
	file, _ := write(b, read(b, newUniverse(b), "x = 0, y = 0\n"+items.String()+"!"), f)
	return file
}

func benchmarkRead(b *testing.B, file string) {
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		read(b, newUniverse(b), file)
	}
}

func BenchmarkRead(b *testing.B) {
	for f := formats.RLE; f < formats.Apgcode; f++ {
		b.Run(f.String(), func(b *testing.B) { benchmarkRead(b, soupFile(b, 2048, f)) })
	}
}

func BenchmarkReadShuffledLife106(b *testing.B) {
	for _, side := range []int{512, 1024, 2048} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			lines := strings.SplitAfter(soupFile(b, side, formats.Life106), "\n")[1:]
			rand.New(rand.NewPCG(3, 4)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
			benchmarkRead(b, strings.Join(lines, ""))
		})
	}
}

func BenchmarkReadGlider(b *testing.B) {
	u := newUniverse(b)
	b.ReportAllocs()
	for b.Loop() {
		read(b, u, "#N Glider\n#C The smallest spaceship.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
	}
}

func BenchmarkWrite(b *testing.B) {
	for f := formats.RLE; f < formats.Apgcode; f++ {
		b.Run(f.String(), func(b *testing.B) {
			file := soupFile(b, 2048, f)
			doc := read(b, newUniverse(b), file)
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				if _, err := formats.Write(io.Discard, doc, f); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
