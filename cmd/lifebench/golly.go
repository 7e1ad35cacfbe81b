package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// An algorithm is one of bgolly's.
type algorithm string

const (
	hashLife   algorithm = "HashLife"
	quickLife  algorithm = "QuickLife"
	ruleLoader algorithm = "RuleLoader"
)

// gollyMemory is bgolly's budget in MiB: enough that it never collects.
const gollyMemory = 8000

// gollyRun returns a run of bgolly that still lacks its file.
func gollyRun(a algorithm, mebibytes int64, generation string) command {
	return command{name: string(a), program: gollyProgram, args: []string{"-a", string(a), "-M", fmt.Sprint(mebibytes), "-m", generation}}
}

const gollyProgram = "bgolly"

// gollyJump gives bgolly its best settings: one step, unless the count makes
// that slower for HashLife.
func (b *bench) gollyJump(a algorithm, file, generation string, mebibytes int64) command {
	c := gollyRun(a, mebibytes, generation)
	if a == quickLife || strings.HasPrefix(generation, "2^") {
		c = c.with("-i", generation)
	}
	if a == ruleLoader {
		c = c.with("-s", b.rules()+string(filepath.Separator))
	}
	return c.with(b.readableBy(a, file))
}

// rules returns Golly's folder of rule files.
func (b *bench) rules() string { return filepath.Join(b.patterns, "..", "Rules") }

// readableBy returns an RLE copy of a macrocell file for QuickLife, which cannot read those.
func (b *bench) readableBy(a algorithm, file string) string {
	if a != quickLife || filepath.Ext(strings.TrimSuffix(file, ".gz")) != ".mc" {
		return file
	}
	return b.written(filepath.Base(file)+".rle", "convert", file)
}

// againstGolly is the usual comparison, against the fastest of some algorithms.
func (b *bench) againstGolly(file, generation string, algorithms ...algorithm) comparison {
	c := comparison{ours: b.jump(file, generation)}
	for _, a := range algorithms {
		c.references = append(c.references, b.gollyJump(a, file, generation, gollyMemory))
	}
	return c
}

// gollyLoad only reads a file, with either algorithm.
func gollyLoad(args ...string) []command {
	return []command{gollyRun(hashLife, gollyMemory, "0").with(args...), gollyRun(quickLife, gollyMemory, "0").with(args...)}
}
