package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/life/life/hashlife/search"
)

func Example() {
	result := search.Result{Root: "life"} // C1 soups of Conway's Life
	if err := result.Run(context.Background(), search.Range{End: 3}, search.Options{}); err != nil {
		log.Fatal(err)
	}
	for _, o := range result.Objects[:3] {
		fmt.Println(o.Count, o.Apgcode, "first in", result.Seed(o.Samples[0]))
	}
	// Output:
	// 7 xs4_33 first in life0
	// 5 xs6_696 first in life0
	// 4 xp2_7 first in life1
}
