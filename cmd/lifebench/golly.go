package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/life/life/cmd/internal/golly"
)

// gollyMemory is bgolly's budget in MiB: enough that it never collects.
const gollyMemory = 8000

// gollyRun returns a run of bgolly that still lacks its file.
func gollyRun(a golly.Algorithm, mebibytes int64, generation string) command {
	return command{name: string(a), program: gollyProgram, args: []string{"-a", string(a), "-M", fmt.Sprint(mebibytes), "-m", generation}}
}

const gollyProgram = "bgolly"

// gollyJump gives bgolly its best settings: one step, unless the count makes
// that slower for HashLife.
func (b *bench) gollyJump(a golly.Algorithm, file, generation string, mebibytes int64) command {
	c := gollyRun(a, mebibytes, generation)
	if a == golly.QuickLife || strings.HasPrefix(generation, "2^") {
		c = c.with("-i", generation)
	}
	if a == golly.RuleLoader {
		c = c.with("-s", b.rules()+string(filepath.Separator))
	}
	return c.with(b.readableBy(a, file))
}

// rules returns Golly's folder of rule files.
func (b *bench) rules() string { return filepath.Join(b.patterns, "..", "Rules") }

// readableBy returns an RLE copy of a macrocell file for QuickLife, which cannot read those.
func (b *bench) readableBy(a golly.Algorithm, file string) string {
	if a != golly.QuickLife || filepath.Ext(strings.TrimSuffix(file, ".gz")) != ".mc" {
		return file
	}
	return b.written(filepath.Base(file)+".rle", "convert", file)
}

// againstGolly is the usual comparison, against the fastest of some algorithms.
func (b *bench) againstGolly(file, generation string, algorithms ...golly.Algorithm) comparison {
	c := comparison{ours: b.jump(file, generation)}
	for _, a := range algorithms {
		c.references = append(c.references, b.gollyJump(a, file, generation, gollyMemory))
	}
	return c
}

// gollyLoad only reads a file, with either algorithm.
func gollyLoad(args ...string) []command {
	return []command{gollyRun(golly.HashLife, gollyMemory, "0").with(args...), gollyRun(golly.QuickLife, gollyMemory, "0").with(args...)}
}
