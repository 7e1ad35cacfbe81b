package search

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"slices"
)

// An objectTable holds objects by apgcode. Some rules leave a new kind in nearly every
// soup, and a map of Objects would take four times the memory.
//
// Each object is a record in a chunk: its count, its apgcode and its name, and then its
// samples. Numbers are varints, and texts and the list have their length before them.
type objectTable struct {
	chunks     [][]byte
	chunkBytes int64
	kinds      int
	slots      []place // a hash table with linear probing, at most three quarters full
	order      []place // that of sorted, or nil since the last change
	buffer     []byte
}

// A place is a chunk's number, from 1, and an offset in it. Zero is an empty slot.
type place uint32

const (
	chunkSize      = 1 << 16
	mostTableBytes = 1 << 32
)

var hashSeed = maphash.MakeSeed()

func (t *objectTable) bytes() int64 {
	slots := int64(1) << bits.Len(uint(t.kinds+t.kinds/2)) // a little before they double
	return t.chunkBytes + 4*(slots+int64(t.kinds))
}

// from returns the bytes of a chunk from p on.
func (t *objectTable) from(p place) []byte { return t.chunks[p/chunkSize-1][p%chunkSize:] }

func cutNumber(b []byte) (int64, []byte) {
	n, size := binary.Uvarint(b)
	return int64(n), b[size:]
}

func cutText(b []byte) (text, rest []byte) {
	n, b := cutNumber(b)
	return b[:n], b[n:]
}

func appendText(b []byte, text string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(text))), text...)
}

// head reads the start of a record.
func (t *objectTable) head(p place) (count int64, apgcode, rest []byte) {
	count, rest = cutNumber(t.from(p))
	apgcode, rest = cutText(rest)
	return count, apgcode, rest
}

// read returns the object at p, less its apgcode and with its samples appended to the given ones, and its size.
func (t *objectTable) read(p place, samples []Index) (_ Object, size int) {
	count, _, rest := t.head(p)
	name, rest := cutText(rest)
	n, rest := cutNumber(rest)
	for range n {
		var sample int64
		sample, rest = cutNumber(rest)
		samples = append(samples, Index(sample))
	}
	return Object{Name: string(name), Count: count, Samples: samples}, len(t.from(p)) - len(rest)
}

func (t *objectTable) object(p place) Object {
	o, _ := t.read(p, nil)
	_, apgcode, _ := t.head(p)
	o.Apgcode = string(apgcode)
	return o
}

// slot returns the one that has an apgcode, or else the empty one where that belongs.
func (t *objectTable) slot(apgcode string) *place {
	for i := maphash.String(hashSeed, apgcode); ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		if *slot == 0 {
			return slot
		}
		if _, other, _ := t.head(*slot); string(other) == apgcode {
			return slot
		}
	}
}

func (t *objectTable) has(apgcode string) bool { return t.kinds > 0 && *t.slot(apgcode) != 0 }

func (t *objectTable) grow() {
	old := *t
	t.slots = make([]place, max(2*len(old.slots), 64))
	for p := range old.places {
		_, apgcode, _ := t.head(p)
		*t.slot(string(apgcode)) = p
	}
}

// add enters an object, or unites it with the one that has its apgcode.
func (t *objectTable) add(more Object) (isNew bool) {
	t.order = nil
	if 4*t.kinds >= 3*len(t.slots) {
		t.grow()
	}
	var room [2 * kept]Index
	slot, o, size := t.slot(more.Apgcode), Object{Samples: room[:0]}, 0
	isNew = *slot == 0
	if isNew {
		t.kinds++
	} else {
		o, size = t.read(*slot, o.Samples)
	}
	samples := append(o.Samples, more.Samples...)
	slices.Sort(samples)
	samples = slices.Compact(samples)
	samples = samples[:min(len(samples), kept)]

	record := binary.AppendUvarint(t.buffer[:0], uint64(o.Count+more.Count))
	record = appendText(appendText(record, more.Apgcode), cmp.Or(o.Name, more.Name))
	record = append(record, byte(len(samples)))
	for _, sample := range samples {
		record = binary.AppendUvarint(record, uint64(sample))
	}
	if len(record) > size { // which happens a few times at most, so the old bytes are not used again
		*slot = t.allocate(len(record))
	}
	copy(t.from(*slot), record)
	t.buffer = record
	return isNew
}

func (t *objectTable) allocate(size int) place {
	if n := len(t.chunks); n == 0 || len(t.chunks[n-1])+size > chunkSize {
		t.chunks = append(t.chunks, make([]byte, 0, max(size, chunkSize)))
		t.chunkBytes += int64(max(size, chunkSize))
	}
	last := &t.chunks[len(t.chunks)-1]
	p := place(len(t.chunks))*chunkSize + place(len(*last))
	*last = (*last)[:len(*last)+size]
	return p
}

// places yields those of all the objects, in the order of their slots.
func (t *objectTable) places(yield func(place) bool) {
	for _, p := range t.slots {
		if p != 0 && !yield(p) {
			return
		}
	}
}

// sorted yields the objects commonest first, then by apgcode.
func (t *objectTable) sorted(yield func(Object) bool) {
	if t.order == nil {
		t.order = slices.AppendSeq(make([]place, 0, t.kinds), t.places)
		slices.SortFunc(t.order, func(p, q place) int {
			m, a, _ := t.head(p)
			n, b, _ := t.head(q)
			return cmp.Or(cmp.Compare(n, m), bytes.Compare(a, b))
		})
	}
	for _, p := range t.order {
		if !yield(t.object(p)) {
			return
		}
	}
}

// drain empties t and yields what it held. It lets go of each chunk in turn, so moving them takes no more memory.
func (t *objectTable) drain(yield func(Object) bool) {
	old := *t
	*t = objectTable{}
	slices.Sort(old.slots)
	for p := range old.places {
		if chunk := p/chunkSize - 1; chunk > 0 {
			old.chunks[chunk-1] = nil
		}
		if !yield(old.object(p)) {
			return
		}
	}
}
