package analysis

// A site is a cell and the labels of the nine around it, in reading order.
type site struct {
	cell   vec
	labels [9]label
}

const (
	tileBits = 3
	tileSide = 1 << tileBits
)

// A siteList keeps sites in the order in which they were first asked for. It
// finds them by tile, since one is mostly asked for next to the one before.
type siteList struct {
	all     []site
	tiles   [][tileSide * tileSide]int32 // places in all, from 1
	tileAt  map[vec]int
	lastKey vec
	last    int
}

func (l *siteList) reset() {
	l.all, l.tiles, l.tileAt = l.all[:0], l.tiles[:0], make(map[vec]int, len(l.tiles))
}

// at returns the site of a cell, which is valid until the next call.
func (l *siteList) at(cell vec) *site {
	if key := (vec{cell.x >> tileBits, cell.y >> tileBits}); key != l.lastKey || len(l.tiles) == 0 {
		tile, known := l.tileAt[key]
		if !known {
			tile = len(l.tiles)
			l.tileAt[key], l.tiles = tile, append(l.tiles, [tileSide * tileSide]int32{})
		}
		l.lastKey, l.last = key, tile
	}
	place := &l.tiles[l.last][cell.y&(tileSide-1)*tileSide+cell.x&(tileSide-1)]
	if *place == 0 {
		l.all = append(l.all, site{cell, [9]label{nobody, nobody, nobody, nobody, nobody, nobody, nobody, nobody, nobody}})
		*place = int32(len(l.all))
	}
	return &l.all[*place-1]
}
