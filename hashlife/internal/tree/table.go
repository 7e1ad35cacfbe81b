package tree

import (
	"cmp"
	"slices"
	"sync"
	"unsafe"

	"github.com/life/life/hashlife/internal/geom"
	"github.com/life/life/hashlife/internal/store"
)

// squareTable has a record for each square of an [Assembler]: its level, and then
// its cells in a form that suits that. Up to 8x8, a word per plane with bit 8y+x
// for a cell; at 16x16, the numbers of the quarters; from a leaf up, an ID.
//
// For a chaotic pattern the records take several times what its nodes do. So once
// memory has run short, only recent ones are kept, and those of lastingLevel or above.
type squareTable struct {
	account
	mu     sync.Mutex // keeps the collector from a record that is added without an editor
	width  int        // of a record, in words
	count  uint32
	chunks [][]uint64 // nil where forgotten
	blank  []uint64

	shortage  error  // what made the table forget
	forgotten uint32 // chunks
	lasting   []lastingSquare
}

type lastingSquare struct {
	number uint32
	id     store.ID
	level  geom.Level
}

const chunkRecords = 1 << 10

func (t *squareTable) chunkBytes() int64 { return int64(chunkRecords*t.width) * 10 }

// at returns the square of a number; for 0, an empty one; for one that is forgotten, no content.
func (t *squareTable) at(number uint32) (geom.Level, []uint64) {
	if number == 0 {
		return 0, t.blank
	}
	if chunk := t.chunks[(number-1)/chunkRecords]; chunk != nil {
		record := chunk[int((number-1)%chunkRecords)*t.width:][:t.width]
		return geom.Level(record[0]), record[1:]
	}
	i, found := slices.BinarySearchFunc(t.lasting, number, func(s lastingSquare, n uint32) int { return cmp.Compare(s.number, n) })
	if !found {
		return 0, nil
	}
	return t.lasting[i].level, append([]uint64{uint64(t.lasting[i].id)}, t.blank[1:]...)
}

// next returns room for the next record, without counting it.
func (t *squareTable) next() ([]uint64, error) {
	if int(t.count) == len(t.chunks)*chunkRecords {
		t.forget()
		t.err = nil
		t.charge(t.chunkBytes())
		if t.err != nil {
			t.used -= t.chunkBytes()
			return nil, t.err
		}
		t.chunks = append(t.chunks, make([]uint64, chunkRecords*t.width))
	}
	record := t.chunks[t.count/chunkRecords][int(t.count%chunkRecords)*t.width:][:t.width]
	clear(record)
	return record, nil
}

// forget drops the old records, if memory has run short.
func (t *squareTable) forget() {
	// A square may also be this far behind for being the first child of one that has taken long to write.
	const margin = 1 << 15
	for ; t.shortage != nil && (t.forgotten+1)*chunkRecords+recentSquares(t.store)+margin < t.count; t.forgotten++ {
		for i := range uint32(chunkRecords) {
			number := t.forgotten*chunkRecords + i + 1
			if level, content := t.at(number); level >= lastingLevel {
				t.lasting = append(t.lasting, lastingSquare{number, store.ID(content[0]), level})
				t.used += 2 * int64(unsafe.Sizeof(lastingSquare{}))
			}
		}
		t.chunks[t.forgotten] = nil
		t.refund(t.chunkBytes())
	}
}

// Hold lists the nodes made so far.
func (t *squareTable) Hold(keep func(store.ID)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, s := range t.lasting {
		keep(s.id)
	}
	for i := t.forgotten * chunkRecords; i < t.count; i++ {
		if level, content := t.at(i + 1); level >= leafLevel {
			keep(store.ID(content[0]))
		}
	}
}

func (t *squareTable) reset() {
	t.close()
	t.count, t.chunks, t.shortage, t.forgotten, t.lasting = 0, nil, nil, 0, nil
}
