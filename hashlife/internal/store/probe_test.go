//go:build (amd64 || arm64) && !purego && !race

package store

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func blankLines(size uint32) *lines {
	l := &lines{size: size}
	for range size/linesPerPage + 1 {
		l.pages = append(l.pages, unsafe.Pointer(new(page)))
	}
	return l
}

// A fault here would mostly go unseen, since the slow search takes over what answer leaves.
func TestAnswerFindsExactlyTheFreshResults(t *testing.T) {
	const now = firstFresh + 1
	rng := rand.New(rand.NewPCG(1, 1))
	// Few enough keys that they often match in whole or in part.
	someKey := func() Quad { return Join(ID(rng.IntN(2)), ID(rng.IntN(2)), ID(rng.IntN(2)), ID(rng.IntN(2))<<31) }
	buckets := (*[group]bucket)(blankLines(group).at(0))
	for range 200 {
		clear(buckets[:])
		var (
			keys      [group]Quad
			p         probes
			listed    int
			got, want [group]ID
			wantRest  []uint8
		)
		for i := range keys {
			b, found := &buckets[i], false
			if keys[i], p.addresses[i] = someKey(), unsafe.Pointer(b); !keys[i].Empty() {
				got[i], p.unanswered[listed], listed = pending, uint8(i), listed+1
			}
			b.header = headerLock * rng.Uint32N(2)
			for slot := range rng.Uint32N(slotsPerBucket + 1) {
				key, used := someKey(), now-moment(rng.IntN(2))
				if slices.Contains(b.keys[:], key) || key.Empty() {
					break
				}
				result := []ID{Empty, 7, leafFlag | 7, abandoned - 1, abandoned, pending}[rng.IntN(6)]
				b.keys[slot], b.results[slot], b.header = key, uint32(result), withUse(b.header, slot, used)
				if key == keys[i] && used == now && result < abandoned {
					want[i], found = result, true
				}
			}
			if free := filled(b.header); free < slotsPerBucket && rng.IntN(2) == 0 {
				b.keys[free], b.results[free] = keys[i], 9 // written, but not yet shown in the header
			}
			if !found && !keys[i].Empty() {
				wantRest = append(wantRest, uint8(i))
			}
		}
		n := answer(&keys[0], &got[0], &p, listed, now)
		rest := p.unanswered
		if got != want || !slices.Equal(rest[:n], wantRest) {
			t.Fatalf("got %v leaving %v\nwant %v leaving %v", got, rest[:n], want, wantRest)
		}
	}
}

func TestLocateAgreesWithGo(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	l := blankLines(2*linesPerPage + 5)
	var (
		keys    [group]Quad
		results [group]ID
		want    []uint8
		w       Writer
	)
	for i := range keys {
		keys[i], results[i] = Quad{rng.Uint64() * rng.Uint64N(2), rng.Uint64() * rng.Uint64N(2)}, pending
		if !keys[i].Empty() {
			want = append(want, uint8(i))
		}
	}
	if listed := w.home(l, keys[:], results[:]); !slices.Equal(listed, want) || results != [group]ID{} {
		t.Errorf("listed %v, want %v; results %v", listed, want, results)
	}
	for _, i := range want {
		if key := keys[i]; w.hashes[i] != key.hash() || w.addresses[i] != l.at(l.home(key.hash())) {
			t.Errorf("%v has hash %#x at %p", key, w.hashes[i], w.addresses[i])
		}
	}
}
