package search

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/apgcode"
	"github.com/life/life/hashlife/internal/objects"
	"github.com/life/life/hashlife/rule"
)

var errNoVersion = errors.New("not a search result: it has no version")

// damaged returns a fault in what a result file holds.
func damaged(format string, args ...any) error {
	return fmt.Errorf("a damaged search result: "+format, args...)
}

// ReadTally reads a result file. It fails if that is of a later version or does not add up, and with an error
// that wraps a [*hashlife.MemoryError] if it does not fit in a budget of bytes, beside some other tallies.
// Under a hexagonal rule it makes the apgcodes canonical, and unites the objects that then share one.
func ReadTally(ctx context.Context, from io.Reader, budget int64, beside ...*Tally) (*Tally, error) {
	r := &reader{Tally: new(Tally), ctx: ctx, budget: budget, source: io.LimitedReader{R: from}}
	for _, other := range beside {
		r.taken += other.bytes()
	}
	r.decoder = json.NewDecoder(&r.source)
	f, err := r.readFile()
	if err == nil {
		err = r.fill(f)
	}
	if err == nil && objects.Hexagonal(r.summary.Rule) {
		err = r.respell(beside)
	}
	wrong, isWrong := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err == nil:
		return r.Tally, nil
	case r.source.N == 0:
		return nil, memoryError{budget}
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("not a whole search result: it is cut short")
	case errors.As(err, new(*json.SyntaxError)):
		return nil, fmt.Errorf("not a search result, or a damaged one: %w", err)
	case isWrong:
		return nil, damaged("%s cannot be a JSON %s", cmp.Or(wrong.Field, "an item of a list"), wrong.Value)
	}
	return nil, err
}

type reader struct {
	*Tally
	ctx           context.Context
	budget, taken int64
	source        io.LimitedReader
	decoder       *json.Decoder
	held          int64    // bytes of text that wait for the end of the file
	reasons       []Reason // that wait for their soups
}

// prepare comes before each value. It limits the text that is held, which takes many times its size to decode.
func (r *reader) prepare() error {
	const longestObject = objects.MaxText + 1<<16
	r.source.N = max(r.budget-r.taken-r.bytes()-16*r.held, 0)/16 + max(longestObject-r.held, 1)
	return cmp.Or(r.ctx.Err(), r.checkRoom(r.budget, r.taken))
}

// readFile takes in the long lists as they come, and returns the rest.
// Only a list that comes before the seed has to wait, since its items begin with that.
func (r *reader) readFile() (*file, error) {
	if err := r.expect('{', errNoVersion); err != nil {
		return nil, err
	}
	rest := map[string]json.RawMessage{}
	for r.decoder.More() {
		token, err := r.decoder.Token()
		if err != nil {
			return nil, err
		}
		key, _ := token.(string)
		value := json.RawMessage("[]")
		ready := checkVersion(rest["version"]) == nil && json.Unmarshal(rest["seed"], &r.summary.Root) == nil
		switch {
		case rest[key] != nil:
			err = damaged("it has %q twice", key)
		case ready && key == "objects":
			err = readList(r, key, r.addObject)
		case ready && key == "unsettled":
			err = readList(r, key, r.addUnsettledSeed)
		case ready && key == "reasons":
			err = readList(r, key, r.addReason)
		default:
			err = r.decoder.Decode(&value)
		}
		if err != nil {
			return nil, err
		}
		rest[key], r.held = value, r.held+int64(len(key)+len(value))
		if err := r.prepare(); err != nil {
			return nil, err
		}
	}
	if _, err := r.decoder.Token(); err != nil {
		return nil, err
	}
	if _, err := r.decoder.Token(); err != io.EOF {
		return nil, errors.New("something follows the search result")
	}
	if err := checkVersion(rest["version"]); err != nil {
		return nil, err
	}
	f := new(file)
	text, err := json.Marshal(rest)
	return f, cmp.Or(err, json.Unmarshal(text, f))
}

func checkVersion(text json.RawMessage) error {
	version, err := strconv.Atoi(string(text))
	if err != nil || version < 1 {
		return errNoVersion
	} else if version > fileVersion {
		return fmt.Errorf("a search result of version %d, and this program reads only up to version %d", version, fileVersion)
	}
	return nil
}

func (r *reader) expect(want json.Delim, otherwise error) error {
	if err := r.prepare(); err != nil {
		return err
	}
	token, err := r.decoder.Token()
	if err == nil && token != want {
		return otherwise
	}
	return err
}

func readList[T any](r *reader, key string, add func(T) error) error {
	if err := r.expect('[', damaged("%s is not a list", key)); err != nil {
		return err
	}
	for r.decoder.More() {
		var item T
		if err := r.decoder.Decode(&item); err != nil {
			return err
		}
		if err := cmp.Or(add(item), r.prepare()); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}

func (r *reader) addObject(f fileObject) error {
	o := Object{Apgcode: f.Apgcode, Name: *cmp.Or(f.Name, new(string)), Count: f.Count}
	for _, seed := range f.Samples {
		i, err := r.indexAfter(o.Samples, seed)
		if err != nil {
			return err
		}
		o.Samples = append(o.Samples, i)
	}
	if len(o.Samples) == 0 || o.Count < int64(len(o.Samples)) || o.Count > int64(MaxIndex) {
		return damaged("%q has a count of %d, and %d samples", o.Apgcode, o.Count, len(o.Samples))
	}
	if !isApgcode(o.Apgcode) || !r.objects.add(o) {
		return damaged("%q is listed twice, or is no apgcode", o.Apgcode)
	}
	return nil
}

func isApgcode(text string) bool {
	return len(text) > 2 && slices.Contains([]string{"xs", "xp", "xq", "yl"}, text[:2]) && strings.Trim(text, "0123456789abcdefghijklmnopqrstuvwxyz_") == ""
}

func (r *reader) addUnsettledSeed(seed string) error {
	i, err := r.indexAfter(r.summary.Unsettled, seed)
	if err == nil {
		r.addUnsettled(i, Unrecorded)
	}
	return err
}

func (r *reader) addReason(word string) error {
	r.reasons, r.taken = append(r.reasons, parseReason(word)), r.taken+1
	return nil
}

// indexAfter returns that of a seed, which must follow those before it in a list.
func (r *reader) indexAfter(before []Index, seed string) (Index, error) {
	n, err := strconv.ParseUint(strings.TrimPrefix(seed, r.summary.Root), 10, 53)
	i := Index(n)
	if err != nil || r.summary.Seed(i) != seed || len(before) > 0 && i <= before[len(before)-1] {
		return 0, damaged("the seed %q is not of its soups, or is out of order", seed)
	}
	return i, nil
}

// fill takes in the rest of a file, and checks that all adds up.
func (r *reader) fill(f *file) (err error) {
	if f.Rule == nil || f.Seed == nil || f.Ranges == nil || f.Objects == nil || f.Longest == nil || f.Unsettled == nil {
		return damaged("it lacks one of rule, seed, ranges, objects, longest and unsettled")
	}
	s := &r.summary
	s.Root = *f.Seed
	if s.Rule, err = rule.Parse(*f.Rule); err != nil {
		return damaged("%w", err)
	}
	if s.Recipe, err = ParseRecipe(f.Symmetry); err != nil {
		return damaged("%w", err)
	}
	var end Index
	for _, done := range f.Ranges {
		if len(done) != 2 || done[0] < end || done[1] <= done[0] || done[1] > MaxIndex {
			return damaged("the range %v is not two rising indexes after those before it", done)
		}
		r.addRange(Range{done[0], done[1]})
		end = done[1]
	}
	if f.Soups != s.Soups() {
		return damaged("it has %d soups, but its ranges have %d", f.Soups, s.Soups())
	}
	for _, seed := range f.Unsettled {
		err = cmp.Or(err, r.addUnsettledSeed(seed))
	}
	for _, word := range f.Reasons {
		err = cmp.Or(err, r.addReason(word))
	}
	if len(r.reasons) == len(s.Unsettled) { // if not, a program that does not know them has changed the soups
		s.reasons = r.reasons
	}
	for _, o := range f.Objects {
		err = cmp.Or(err, r.addObject(o))
	}
	for _, l := range f.Longest {
		err = cmp.Or(err, r.addLived(l))
	}
	for _, i := range s.Unsettled {
		err = cmp.Or(err, r.checkRun(i))
	}
	for p := range r.objects.places {
		for _, i := range r.objects.object(p).Samples {
			err = cmp.Or(err, r.checkCounted(i))
		}
	}
	return err
}

func (r *reader) addLived(l fileLived) error {
	i, err := r.indexAfter(nil, l.Seed)
	if err != nil {
		return err
	}
	all := r.summary.Longest
	if l.Lifespan == nil || *l.Lifespan < 0 || slices.ContainsFunc(all, func(other Lived) bool { return other.Soup == i }) || len(all) == kept {
		return damaged("%q has no place among the longest", l.Seed)
	}
	r.summary.Longest = longest(append(all, Lived{i, *l.Lifespan}))
	return r.checkCounted(i)
}

func (r *reader) checkRun(i Index) error {
	if r.summary.Missing(Range{i, i + 1}) != nil {
		return damaged("the seed %q is not of its soups", r.summary.Seed(i))
	}
	return nil
}

func (r *reader) checkCounted(i Index) error {
	if _, unsettled := slices.BinarySearch(r.summary.Unsettled, i); unsettled {
		return damaged("the soup %q is both counted and unsettled", r.summary.Seed(i))
	}
	return r.checkRun(i)
}

// respell makes the apgcodes canonical. A file of version 1 may have chosen them among only four orientations.
// Those that another tally has are canonical already, and shards have most in common.
func (r *reader) respell(others []*Tally) error {
	u, err := hashlife.New(hashlife.Options{Memory: universeBytes(r.budget), Threads: 1})
	if err != nil {
		return err
	}
	plane := r.summary.Rule.WithGrid(rule.Grid{})
	for o := range r.objects.drain {
		code := o.Apgcode
		known := func(t *Tally) bool { return t.summary.Rule == r.summary.Rule && t.objects.has(code) }
		if !strings.HasPrefix(code, "yl") && !slices.ContainsFunc(others, known) {
			p, err := apgcode.Decode(u, plane, code)
			if err == nil {
				o.Apgcode, err = apgcode.Encode(r.ctx, p, apgcode.Period(code))
			}
			if err != nil {
				return fmt.Errorf("the object %s: %w", code, err)
			}
		}
		r.objects.add(o)
	}
	return nil
}
