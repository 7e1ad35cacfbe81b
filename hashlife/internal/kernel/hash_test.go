package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// sparseLeaves returns every leaf of one cell, and of two at most reach apart
// in reading order.
func sparseLeaves(reach int) (leaves []Leaf) {
	for i := range 1024 {
		for j := i; j < min(1024, i+reach); j++ {
			var leaf Leaf
			leaf[i/32] |= 1 << (i % 32)
			leaf[j/32] |= 1 << (j % 32)
			leaves = append(leaves, leaf)
		}
	}
	return leaves
}

func TestHashMatchesPortable(t *testing.T) {
	// Rows that cancel their keys make the sum, and so the mixed value, zero.
	var cancelling Leaf
	for y, key := range hashKeys {
		cancelling[y] = -key
	}
	leaves := append(sparseLeaves(2), Leaf{}, cancelling)
	squares, _ := randomSquares(rand.New(rand.NewPCG(6, 6)), 100)
	for _, s := range squares {
		leaves = append(leaves, *s[0], Leaf{})
	}
	got, want := make([]uint32, len(leaves)), make([]uint32, len(leaves))
	Hash(nil, nil)
	Hash(leaves, got)
	hashPortable(leaves, want)
	for i, leaf := range leaves {
		if got[i] != want[i] || (got[i] == 0) != (leaf == Leaf{}) {
			t.Fatalf("leaf %x has hash %#x, and %#x in portable code", leaf, got[i], want[i])
		}
	}
}

func TestHashSpreadsSparseLeaves(t *testing.T) {
	leaves := sparseLeaves(100)
	hashes := make([]uint32, len(leaves))
	Hash(leaves, hashes)
	const buckets = 1024
	mean := float64(len(leaves)) / buckets
	for shift := range 23 {
		var counts [buckets]float64
		for _, h := range hashes {
			counts[h>>shift%buckets]++
		}
		chiSquared := 0.0
		for _, n := range counts {
			chiSquared += (n - mean) * (n - mean) / mean
		}
		if limit := buckets + 5*math.Sqrt(2*buckets); chiSquared > limit {
			t.Errorf("the ten bits from bit %d have chi-squared %.0f, over %.0f", shift, chiSquared, limit)
		}
	}
	// Random numbers would collide about once.
	slices.Sort(hashes)
	if collisions := len(leaves) - len(slices.Compact(hashes)); collisions > 8 {
		t.Errorf("%d collisions among %d leaves", collisions, len(leaves))
	}
}
