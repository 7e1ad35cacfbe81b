package web

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/catalog"
	"github.com/life/life/cmd/life/internal/control"
	"github.com/life/life/cmd/life/internal/source"
	"github.com/life/life/cmd/life/internal/units"
	"github.com/life/life/cmd/life/internal/workbench"
	"github.com/life/life/formats"
	"github.com/life/life/formats/picture"
	"github.com/life/life/hashlife"
)

// A card is a choice with a picture.
type card struct {
	workbench.Choice
	Thumbnail string `json:"thumbnail"`
}

// A menu is what the page's dialogs offer.
type menu struct {
	Classics   []card             `json:"classics"`
	Classrooms []card             `json:"classrooms"`
	Rules      []workbench.Choice `json:"rules"`
	Formats    []workbench.Choice `json:"formats"` // with the extension as Detail
	Kinds      []string           `json:"kinds"`
	Delays     []string           `json:"delays"`

	MaxUpload int    `json:"maxUpload"` // in bytes
	TooLarge  string `json:"tooLarge"`  // what to say of more
}

func entryCard(e catalog.Entry) card {
	return card{workbench.Describe(e), "thumbnail?entry=" + url.QueryEscape(e.Name)}
}

func serveMenu(w http.ResponseWriter, _ *http.Request) error {
	m := menu{Rules: ruleChoices, Kinds: units.Names(catalog.Kinds()), Delays: units.Names(workbench.Delays), MaxUpload: maxUpload, TooLarge: errTooLarge.Error()}
	for i, entry := range workbench.Classics() {
		c := entryCard(entry)
		c.Key = strconv.Itoa(i + 1)
		m.Classics = append(m.Classics, c)
	}
	for _, class := range workbench.Classrooms() {
		m.Classrooms = append(m.Classrooms, card{class.Choice, "thumbnail?classroom=" + class.Text})
	}
	for _, format := range source.Formats() {
		m.Formats = append(m.Formats, workbench.Choice{Text: format.String(), Title: formatTitles[format], Detail: format.Extension()})
	}
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(m)
}

var formatTitles = map[formats.Format]string{
	formats.RLE: "RLE", formats.Cells: "Plaintext", formats.Life105: "Life 1.05", formats.Life106: "Life 1.06",
	formats.Macrocell: "Macrocell, for any size", formats.Apgcode: "Apgcode",
}

var ruleChoices = []workbench.Choice{
	{Text: "B3/S23", Title: "Life", About: "Conway's own."},
	{Text: "Immigration", Title: "Immigration", About: "Life with two species."},
	{Text: "B36/S23", Title: "HighLife", About: "Like Life, with a small replicator."},
	{Text: "B3678/S34678", Title: "Day & Night", About: "Live and dead regions behave alike."},
	{Text: "B2/S", Title: "Seeds", About: "Every cell dies at once, yet patterns explode."},
	{Text: "B3/S012345678", Title: "Life without death", About: "Blots that send out ladders."},
	{Text: "B3/S12345", Title: "Maze", About: "Grows corridors."},
	{Text: "B35678/S5678", Title: "Diamoeba", About: "Diamonds with restless edges."},
	{Text: "B1357/S1357", Title: "Replicator", About: "Every pattern copies itself."},
	{Text: "B2/S34H", Title: "Hexagonal Life", About: "Six neighbours, on a sheared grid."},
	{Text: "R5,C0,M1,S34..58,B34..45,NM", Title: "Bugs", About: "Larger than Life: 120 neighbours, and blobs that swim."},
	{Text: "LifeHistory", Title: "LifeHistory", About: "Life that marks every cell that has lived."},
	{Text: "BriansBrain", Title: "Brian’s Brain", About: "Cells fire, and then must rest."},
	{Text: "StarWars", Title: "Star Wars", About: "Four states, and fleets of ships."},
	{Text: "WireWorld", Title: "WireWorld", About: "Electrons on wires, for building circuits."},
}

// famous are the entries that the catalog shows first, in this order.
var famous = []string{
	"glider", "gosper-glider-gun", "r-pentomino", "pulsar", "lwss", "acorn", "pentadecathlon", "diehard", "breeder-1", "max",
	"puffer-2", "copperhead", "sir-robin", "simkin-glider-gun", "blinker", "block", "beehive", "toad", "beacon", "eater-1",
}

// serveCatalog lists the entries that match a search, and are of a kind if one is given.
func serveCatalog(w http.ResponseWriter, r *http.Request) error {
	search, kind := r.URL.Query().Get("search"), r.URL.Query().Get("kind")
	found := catalog.Search(search)
	if strings.TrimSpace(search) == "" {
		fame := func(e catalog.Entry) uint { return uint(slices.Index(famous, e.Name)) } // -1 comes last
		slices.SortStableFunc(found, func(x, y catalog.Entry) int { return cmp.Compare(fame(x), fame(y)) })
	}
	cards := []card{}
	for _, entry := range found {
		if kind == "" || kind == entry.Kind.String() {
			cards = append(cards, entryCard(entry))
		}
	}
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(cards)
}

// serveThumbnail draws an entry, or a soup under a classroom's rule; with moving, as an animation.
func (s *session) serveThumbnail(w http.ResponseWriter, r *http.Request) error {
	im := picture.Image{Width: 320, Height: 200}
	var p *hashlife.Pattern
	if query := r.URL.Query(); query.Has("classroom") {
		class, err := control.FindClassroom(query.Get("classroom"))
		if err != nil {
			return err
		}
		if p, err = class.Sample(r.Context()); err != nil {
			return err
		}
		im.View = new(hashlife.Box(-20, -12, 40, 25))
	} else {
		entry, err := control.FindEntry(query.Get("entry"))
		if err != nil {
			return err
		}
		if p, err = workbench.PatternOf(entry.Load(s.bench.Universe)); err != nil {
			return err
		}
	}
	w.Header().Set("Cache-Control", "private, max-age=86400")
	if r.URL.Query().Has("moving") {
		_, err := picture.Animation{Image: im}.WriteGIF(r.Context(), w, p)
		return err
	}
	_, err := im.WritePNG(w, p)
	return err
}
