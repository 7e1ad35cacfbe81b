package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const (
	// A pattern counts once bgolly needs longer than worthTiming for it.
	worthTiming = time.Second
	tooSlow     = 10 * time.Second

	// Asked for 2^61 in one step, bgolly runs past it.
	firstExponent, lastExponent = 10, 53
)

// collectionSuite times each Life pattern in Golly's collection at the first
// power of two that takes bgolly over a second. Finding those takes many minutes.
func collectionSuite(b *bench) error {
	return fs.WalkDir(os.DirFS(b.patterns), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !b.only.MatchString(name) {
			return err
		}
		file := filepath.Join(b.patterns, name)
		if !b.isLife(file) {
			return nil
		}
		generation, ok := slowGeneration(file)
		if !ok {
			return nil
		}
		return b.compete(name+" at "+generation, b.againstHashLife(file, generation))
	})
}

// isLife reports whether a file holds generation 0 of a B3/S23 pattern that needs no conversion.
func (b *bench) isLife(file string) bool {
	output, err := exec.Command(b.life, "info", file, "--json").CombinedOutput()
	var summary struct{ Rule, Generation string }
	return err == nil && json.Unmarshal(output, &summary) == nil && summary.Rule == "B3/S23" && summary.Generation == "0"
}

func slowGeneration(file string) (string, bool) {
	for exponent := firstExponent; exponent <= lastExponent; exponent++ {
		generation := fmt.Sprintf("2^%d", exponent)
		ctx, cancel := context.WithTimeout(context.Background(), tooSlow)
		m, err := gollyJump("HashLife", file, generation, gollyMemory).measure(ctx)
		cancel()
		if err != nil || m.time > worthTiming {
			return generation, err == nil
		}
		if m.time < worthTiming/20 && exponent >= 30 {
			exponent += 7 // probably periodic by now
		}
	}
	return "", false
}
