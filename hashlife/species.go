package hashlife

import "github.com/life/life/hashlife/internal/store"

// Everything but stepping treats the two planes of a pattern apart. Stepping
// needs them together, so they are zipped into one tree, in which a node that
// pairs two leaves takes the place of each leaf. The memo's keys then stay four IDs.

func (e *editor) zip(p planes, level Level) store.ID {
	known := map[planes]store.ID{{}: store.Empty}
	var zip func(p planes, level Level) store.ID
	zip = func(p planes, level Level) store.ID {
		if level == leafLevel {
			return e.node([4]store.ID{p[livePlane], p[secondPlane]})
		}
		id, ok := known[p]
		if !ok {
			quarters, second := e.store.Children(p[livePlane]).Quarters(), e.store.Children(p[secondPlane]).Quarters()
			for i := range quarters {
				quarters[i] = zip(planes{quarters[i], second[i]}, level-1)
			}
			id = e.node(quarters)
			known[p] = id
		}
		return id
	}
	return zip(p, level)
}

func (e *editor) unzip(id store.ID, level Level) planes {
	known := map[store.ID]planes{store.Empty: {}}
	var unzip func(id store.ID, level Level) planes
	unzip = func(id store.ID, level Level) planes {
		children := e.store.Children(id)
		if level == leafLevel {
			return planes{children.NW(), children.NE()}
		}
		p, ok := known[id]
		if !ok {
			var live, second [4]store.ID
			for i, child := range children.Quarters() {
				quarter := unzip(child, level-1)
				live[i], second[i] = quarter[livePlane], quarter[secondPlane]
			}
			p = planes{e.node(live), e.node(second)}
			known[id] = p
		}
		return p
	}
	return unzip(id, level)
}
