package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"time"
)

// ships are large spaceships, with their published periods and displacements.
var ships = []struct {
	name, file     string
	period, dx, dy int
}{
	{"waterbear", "waterbear.mc.gz", 158, 10, -46},
	{"centipede", "centipede.mc.gz", 240, 0, -31},
	{"caterloopillar", "caterloopillar-c17.mc.gz", 1700, 0, -100},
	{"0hd-demonoid", "0hd-demonoid-p438852.mc.gz", 438852, 65, -65},
	{"10hd-demonoid", "10hd-demonoid-c12700.mc.gz", 1651000, -130, -130},
}

// shipSuite sets identify against some jumps of one period and a second, which it should not exceed.
func shipSuite(b *bench) {
	for _, ship := range ships {
		if b.large == "" && b.only.MatchString(ship.name) {
			b.table.skip(ship.name, "give --large a folder that has "+ship.file)
			continue
		}
		file, period := filepath.Join(b.large, ship.file), strconv.Itoa(ship.period)
		against := func(jumps float64, flags ...string) func() comparison {
			allowed := command{name: fmt.Sprintf("%v jumps and a second", jumps), program: b.life, args: []string{"jump", file, period, "--quiet"}, times: jumps, extra: time.Second}
			ours := command{program: b.life, args: []string{"identify", file, "--json"}, evolves: true}.with(flags...)
			answer := fmt.Sprintf(`"kind":"spaceship","period":"%d","dx":"%d","dy":"%d"`, ship.period, ship.dx, ship.dy)
			return func() comparison { return comparison{ours: ours, references: []command{allowed}, answer: answer} }
		}
		b.row(ship.name, against(5, "--limit", "1e7"))
		b.row(ship.name+", period given", against(2.5, "--period", period))
	}
}
