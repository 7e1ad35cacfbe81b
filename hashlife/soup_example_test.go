package hashlife_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

func ExampleUniverse_Soup() {
	ctx := context.Background()
	u, err := hashlife.New(hashlife.Options{})
	if err != nil {
		log.Fatal(err)
	}
	soup, err := u.Soup(ctx, rule.Rule{}, hashlife.SoupOptions{Density: 0.5, Seed: "abc"})
	if err != nil {
		log.Fatal(err)
	}
	later, err := soup.Advance(ctx, big.NewInt(100))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(soup.Population(), "cells become", later.Population())
	// Output: 120 cells become 80
}
