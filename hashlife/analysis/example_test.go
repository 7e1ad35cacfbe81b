package analysis_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
	"github.com/life/life/hashlife/rule"
)

// row returns a line of live cells under Conway's rule.
func row(length int64) *hashlife.Pattern {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	builder := u.NewBuilder(rule.Rule{})
	if err := builder.Add(hashlife.Run{Length: length, State: hashlife.Alive}); err != nil {
		log.Fatal(err)
	}
	p, err := builder.Pattern()
	if err != nil {
		log.Fatal(err)
	}
	return p
}

func ExampleIdentify() {
	id, err := analysis.Identify(context.Background(), row(10), analysis.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(id.Kind, "of period", id.Period, "from generation", id.Start)
	fmt.Println(id.Apgcode, "has heat", id.Activity.Heat)
	// Output:
	// oscillator of period 15 from generation 2
	// xp15_4r4z4r4 has heat 22.4
}

func ExampleCensus() {
	ash, err := analysis.Census(context.Background(), row(7), analysis.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ash.Population, "cells from generation", ash.Lifespan)
	for _, object := range ash.Objects {
		fmt.Println(object.Count, object.Apgcode)
	}
	// Output:
	// 24 cells from generation 14
	// 4 xs6_696
}

func ExampleObjects() {
	p, err := row(7).Advance(context.Background(), big.NewInt(14))
	if err != nil {
		log.Fatal(err)
	}
	objects, err := analysis.Objects(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	for _, object := range objects {
		fmt.Println(object.Kind, object.Apgcode, "at", object.Bounds.Corner())
	}
	// Output:
	// still-life xs6_696 at 2,-6
	// still-life xs6_696 at -3,-1
	// still-life xs6_696 at 6,-1
	// still-life xs6_696 at 2,3
}

func ExampleFind() {
	five := row(5) // becomes four blinkers
	blinker, err := five.Crop(hashlife.Box(0, 0, 3, 1))
	if err != nil {
		log.Fatal(err)
	}
	found, err := analysis.Find(context.Background(), blinker, five, analysis.FindOptions{Over: 6, Max: 10})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range found.Matches {
		fmt.Println("generation", m.Generation, "phase", m.Phase, "at", m.Corner)
	}
	// Output:
	// generation 6 phase 0 at 1,-3
	// generation 6 phase 1 at -1,-1
	// generation 6 phase 1 at 5,-1
	// generation 6 phase 0 at 1,3
}
