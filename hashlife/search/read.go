package search

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/life/life/hashlife/rule"
)

const fileVersion = 1

// file is a Result as docs/search.md defines it. A missing key leaves a nil.
type file struct {
	Version   int          `json:"version"`
	Rule      *string      `json:"rule"`
	Symmetry  string       `json:"symmetry"`
	Seed      *string      `json:"seed"`
	Soups     int64        `json:"soups"`
	Ranges    [][]Index    `json:"ranges"`
	Objects   []fileObject `json:"objects"`
	Longest   []fileLived  `json:"longest"`
	Unsettled []string     `json:"unsettled"`
}

type fileObject struct {
	Apgcode string   `json:"apgcode"`
	Name    *string  `json:"name"`
	Count   int64    `json:"count"`
	Samples []string `json:"samples"`
}

type fileLived struct {
	Seed     string `json:"seed"`
	Lifespan *int64 `json:"lifespan,string"`
}

// MarshalJSON returns r as the result file that docs/search.md defines. It fails if Root is not UTF-8.
func (r Result) MarshalJSON() ([]byte, error) {
	if !utf8.ValidString(r.Root) { // encoding/json would quietly write another
		return nil, fmt.Errorf("the seed %q is not UTF-8, so JSON cannot hold it", r.Root)
	}
	seeds := func(indexes []Index) []string {
		all := make([]string, len(indexes))
		for n, i := range indexes {
			all[n] = r.Seed(i)
		}
		return all
	}
	f := file{fileVersion, new(r.Rule.String()), r.Symmetry.String(), &r.Root, r.Soups(), [][]Index{}, []fileObject{}, []fileLived{}, seeds(r.Unsettled)}
	for _, done := range r.Ranges {
		f.Ranges = append(f.Ranges, []Index{done.First, done.End})
	}
	for _, o := range r.Objects {
		name := &o.Name
		if o.Name == "" {
			name = nil
		}
		f.Objects = append(f.Objects, fileObject{o.Apgcode, name, o.Count, seeds(o.Samples)})
	}
	for _, l := range r.Longest {
		f.Longest = append(f.Longest, fileLived{r.Seed(l.Soup), &l.Lifespan})
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // that is for the caller's encoder to choose
	err := encoder.Encode(f)
	return text.Bytes(), err
}

// UnmarshalJSON reads a result file. If that is of a later version, or does not add up, it fails
// and leaves r as it was.
func (r *Result) UnmarshalJSON(text []byte) error {
	var head struct{ Version int }
	if err := json.Unmarshal(text, &head); err != nil || head.Version < 1 {
		return errors.New("not a search result: it has no version")
	} else if head.Version > fileVersion {
		return fmt.Errorf("a search result of version %d, and this program reads only up to version %d", head.Version, fileVersion)
	}
	var f file
	var read Result
	err := json.Unmarshal(text, &f)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s cannot be a JSON %s", wrong.Field, wrong.Value)
	} else if err == nil {
		err = read.fill(&f)
	}
	if err != nil {
		return fmt.Errorf("a damaged search result: %w", err)
	}
	*r = read
	return nil
}

func (r *Result) fill(f *file) (err error) {
	if f.Rule == nil || f.Seed == nil || f.Ranges == nil || f.Objects == nil || f.Longest == nil || f.Unsettled == nil {
		return errors.New("it lacks one of rule, seed, ranges, objects, longest and unsettled")
	}
	r.Root = *f.Seed
	if r.Rule, err = rule.Parse(*f.Rule); err != nil {
		return err
	}
	if r.Symmetry, err = ParseSymmetry(f.Symmetry); err != nil {
		return err
	}
	var end Index
	for _, done := range f.Ranges {
		if len(done) != 2 || done[0] < end || done[1] <= done[0] || done[1] > MaxIndex {
			return fmt.Errorf("the range %v is not two rising indexes after those before it", done)
		}
		r.Ranges, end = append(r.Ranges, Range{done[0], done[1]}), done[1]
	}
	if f.Soups != r.Soups() {
		return fmt.Errorf("it has %d soups, but its ranges have %d", f.Soups, r.Soups())
	}
	if r.Unsettled, err = r.indexes(f.Unsettled...); err != nil {
		return err
	}
	t := newTally(r)
	for _, o := range f.Objects {
		samples, err := r.counted(o.Samples...)
		if err != nil {
			return err
		}
		if _, twice := t.places[o.Apgcode]; twice || !isApgcode(o.Apgcode) {
			return fmt.Errorf("%q is listed twice, or is no apgcode", o.Apgcode)
		}
		if len(samples) == 0 || o.Count < int64(len(samples)) || o.Count > int64(MaxIndex) {
			return fmt.Errorf("%s has a count of %d, and %d samples", o.Apgcode, o.Count, len(samples))
		}
		if own := t.add(o.Apgcode, o.Count, samples...); o.Name != nil {
			own.Name = *o.Name
		}
	}
	for _, l := range f.Longest {
		soup, err := r.counted(l.Seed)
		if err != nil {
			return err
		}
		if l.Lifespan == nil || *l.Lifespan < 0 || slices.ContainsFunc(r.Longest, func(other Lived) bool { return other.Soup == soup[0] }) || len(r.Longest) == kept {
			return fmt.Errorf("%q has no place among the longest", l.Seed)
		}
		r.Longest = append(r.Longest, Lived{soup[0], *l.Lifespan})
	}
	t.tidy()
	return nil
}

func isApgcode(text string) bool {
	return len(text) > 2 && slices.Contains([]string{"xs", "xp", "xq", "yl"}, text[:2]) && strings.Trim(text, "0123456789abcdefghijklmnopqrstuvwxyz_") == ""
}

// counted is indexes for soups that must not be among the unsettled.
func (r *Result) counted(seeds ...string) ([]Index, error) {
	all, err := r.indexes(seeds...)
	for _, i := range all {
		if _, unsettled := slices.BinarySearch(r.Unsettled, i); unsettled {
			return nil, fmt.Errorf("the soup %q is both counted and unsettled", r.Seed(i))
		}
	}
	return all, err
}

// indexes returns those of seeds, which must be rising and of soups that have been run.
func (r *Result) indexes(seeds ...string) (all []Index, err error) {
	for _, seed := range seeds {
		n, err := strconv.ParseUint(strings.TrimPrefix(seed, r.Root), 10, 53)
		i := Index(n)
		if err != nil || r.Seed(i) != seed || r.Missing(Range{i, i + 1}) != nil || len(all) > 0 && i <= all[len(all)-1] {
			return nil, fmt.Errorf("the seed %q is not of its soups, or is out of order", seed)
		}
		all = append(all, i)
	}
	return all, nil
}
