package catalog_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/life/life/catalog"
	"github.com/life/life/hashlife"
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
