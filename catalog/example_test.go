package catalog_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/formats"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/analysis"
)

func Example() {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	entry, _ := catalog.Lookup("gosper")
	doc, err := entry.Load(u)
	if err != nil {
		log.Fatal(err)
	}
	later, err := doc.Pattern.Advance(context.Background(), big.NewInt(1_000_000))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(entry.Title, entry.Year, later.Population())
	// Output: Gosper glider gun 1970 166713
}

func ExampleSearch() {
	for _, entry := range catalog.Search("shuttle oscillator") {
		fmt.Println(entry.Name, entry.Period)
	}
	// Output:
	// queen-bee-shuttle 30
	// twin-bees-shuttle 46
}

func ExampleRecognize() {
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, cells := range []string{
		"3o$o$bo!",
		"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
		"2o3b2o$2o3b2o!",
	} {
		doc, err := formats.Read(u, strings.NewReader(cells))
		if err != nil {
			log.Fatal(err)
		}
		id, err := analysis.Identify(context.Background(), doc.Pattern, analysis.Options{})
		if err != nil {
			log.Fatal(err)
		}
		entry, found, err := catalog.Recognize(context.Background(), doc.Pattern, id)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v %v %q\n", id.Kind, found, entry.Name)
	}
	// Output:
	// spaceship true "glider"
	// gun true "gosper-glider-gun"
	// still-life false ""
}
