package rule_test

import (
	"fmt"

	"github.com/life/life/hashlife/rule"
)

func ExampleParse() {
	for _, text := range []string{"23/63", "b2cekin_s12:t30", "B2x/S", "g4b2s345", "r5b34t45s34t58"} {
		if r, err := rule.Parse(text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(r)
		}
	}
	// Output:
	// B36/S23
	// B2-a/S12:T30,30
	// bad rule "B2x/S": 'x' at character 3: the count 2 takes only the letters aceikn
	// 345/2/4
	// R5,C0,M1,S34..58,B34..45,NM
}

func ExampleRule_WithGrid() {
	var life rule.Rule
	torus := life.WithGrid(rule.Grid{Topology: rule.Torus, Width: 12, Height: 7})
	x, y := torus.Grid().Corner()
	fmt.Println(torus, "starts at", x, y)
	// Output: B3/S23:T12,7 starts at -6 -3
}
