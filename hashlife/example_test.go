package hashlife_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"os"
	"strings"
	"time"

	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// Read a pattern, advance it, and write it.
func Example() {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	doc, err := formats.Read(u, strings.NewReader("bo$2bo$3o!"))
	if err != nil {
		log.Fatal(err)
	}
	if doc.Pattern, err = doc.Pattern.Advance(context.Background(), big.NewInt(4e18)); err != nil {
		log.Fatal(err)
	}
	if _, err := formats.Write(os.Stdout, doc, formats.RLE); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #CXRLE Pos=1000000000000000000,1000000000000000000 Gen=4000000000000000000
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}

// parse reads a pattern into a new Universe.
func parse(rle string) *hashlife.Pattern {
	return must(formats.Read(must(hashlife.New(hashlife.Options{})), strings.NewReader(rle))).Pattern
}

// Make a blinker from its cells, and list those of its other phase.
func ExampleBuilder() {
	u, err := hashlife.New(hashlife.Options{Memory: 64 << 20})
	if err != nil {
		log.Fatal(err)
	}
	b := u.NewBuilder(rule.Rule{}) // the zero Rule is B3/S23
	if err := b.Add(hashlife.Run{X: -1, Y: 0, Length: 3, State: hashlife.Alive}); err != nil {
		log.Fatal(err)
	}
	blinker, err := b.Pattern()
	if err != nil {
		log.Fatal(err)
	}
	upright, err := blinker.Advance(context.Background(), big.NewInt(1))
	if err != nil {
		log.Fatal(err)
	}
	for run := range upright.Runs() {
		fmt.Println(run.X, run.Y, run.Length)
	}
	// Output:
	// 0 -1 1
	// 0 0 1
	// 0 1 1
}

// Send a glider into its mirror image.
func ExamplePattern_Union() {
	glider := parse("bo$2bo$3o!")
	mirrored, err := glider.Orient(hashlife.FlipX)
	if err != nil {
		log.Fatal(err)
	}
	both, err := glider.Union(mirrored.Shift(hashlife.Pt(10, 0)))
	if err != nil {
		log.Fatal(err)
	}
	ash, err := both.Advance(context.Background(), big.NewInt(100))
	if err != nil {
		log.Fatal(err)
	}
	bounds, _ := ash.Bounds()
	fmt.Println(both.Population(), "cells become", ash.Population(), "in", bounds)
	// Output: 10 cells become 8 in 4,5,5,2
}

// Keep what a jump has reached when its time runs out.
func ExamplePattern_AdvanceInSlices() {
	latest := parse("b2o$2o$bo!")
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	end, err := latest.AdvanceInSlices(ctx, big.NewInt(1e12), func(p *hashlife.Pattern) { latest = p })
	if err == nil {
		latest = end
	} else if !errors.Is(err, context.DeadlineExceeded) {
		log.Fatal(err)
	}
	fmt.Println(latest.Population(), "cells at generation", latest.Generation())
	// Output: 116 cells at generation 1000000000000
}

// Look at a block of 3x2 cells with pixels of 2x2.
func ExamplePattern_Density() {
	raster := parse("3o$3o!").Density(hashlife.Window{Corner: hashlife.Pt(0, 0), Scale: 1, Width: 3, Height: 1})
	fmt.Println(raster.Live)
	// Output: [1 0.5 0]
}
