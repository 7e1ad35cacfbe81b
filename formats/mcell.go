package formats

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/life/life/formats/internal/syntax"
	"github.com/life/life/formats/internal/text"
	"github.com/life/life/hashlife"
	"github.com/life/life/hashlife/rule"
)

// MCell's tables of numbers for the two rules that Golly recognises. It leaves out the zeros at their end.
const (
	lifeTable    = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"
	historyTable = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"
)

// An mcellReader reads what Mirek's Cellebration saves, as Golly understands it. Every line starts with a keyword.
type mcellReader struct {
	*decoding
	game, spelling string
	byGolly        bool // the spelling is from #GOLLY, and so in Golly's notation
	board          rule.Grid

	own   rule.Rule
	items *itemReader // nil until the first #L
}

func readMCell(d *decoding) (*hashlife.Pattern, error) {
	r := &mcellReader{decoding: d}
	d.scan() // the signature
	for l := d.line; d.scan() && !l.Fence && !d.definitions.Holds(l.Number); {
		if syntax.StartsPattern(l.Text) {
			d.warnOfSecondPattern()
			break
		}
		r.readLine(l.Text)
	}
	if r.items == nil {
		return nil, d.at(d.in.Finished()).malformed("the file has no #L line of cells, so it may be cut short")
	}
	r.takeRule() // #BOARD and #WRAP may come late
	p, err := r.items.builder.Pattern()
	if err != nil {
		return nil, err
	}
	// Golly puts the cells in the middle of a board, unless dead cells come first.
	box, _ := p.Bounds()
	board := cmp.Or(d.named.Grid(), r.board)
	left, top := board.Corner()
	margin := func(side, length int64) int64 {
		if side == 0 {
			return 0
		}
		return (side + 1 - length) >> 1
	}
	return p.Shift(hashlife.Pt(left+margin(board.Width, box.Width.Int64()), top+margin(board.Height, box.Height.Int64()))), nil
}

func (r *mcellReader) readLine(line []byte) {
	field, value := text.CutField(line)
	settings := []string{"#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP"}
	switch keyword := string(field); {
	case !r.line.Starts || !r.line.Ends:
		r.lineTooLong()
	case len(line) == 0:
	case keyword == "#L":
		r.readItems(value)
	case r.items != nil && (keyword == "#RULE" || keyword == "#GOLLY" || keyword == "#GAME"):
		r.leaveOut(surroundingText)
		r.warnOnce("ignored %s, since it comes after the cells", keyword)
	case slices.Contains(settings, keyword):
		r.set(keyword, string(value))
	case keyword == "#D" || keyword == "#N":
		r.readNote()
	case looksLikeMCellItems(line):
		r.malformed("cells that do not follow #L and a space: %s", excerpt(line))
	case line[0] != '#' || slices.Contains(settings, strings.ToUpper(keyword)):
		r.leaveOut(surroundingText)
		r.warnOnce("skipped a line that does not start with one of MCell's keywords, in capitals")
	default:
		r.leaveOut("its settings for MCell")
	}
}

// looksLikeMCellItems reports whether a line may be cells that have lost their #L, as when mail folds a line.
func looksLikeMCellItems(line []byte) bool {
	line = bytes.TrimSpace(bytes.TrimPrefix(bytes.TrimPrefix(line, []byte("#L")), []byte("#l")))
	onlyItems := syntax.ConsistsOf(line, "0123456789.$ABCDEFGHIJKLMNOPQRSTUVWXabcdefghij")
	return len(line) > 0 && onlyItems && (bytes.ContainsAny(line, "$0123456789") || bytes.Equal(line, bytes.ToUpper(line)))
}

func (r *mcellReader) set(keyword, value string) {
	switch keyword {
	case "#GAME":
		r.game = value
		if r.spelling == "" {
			r.ruleLine = r.line.Number
		}
	case "#RULE", "#GOLLY":
		_, unknown := r.gollyRule()
		if words := strings.Fields(value); len(words) > 0 && (r.spelling == "" || unknown != nil && keyword == "#GOLLY") {
			r.spelling, r.byGolly, r.ruleLine = words[0], keyword == "#GOLLY", r.line.Number
		}
	case "#BOARD":
		across, down, _ := strings.Cut(strings.ToLower(value), "x")
		width, badWidth := strconv.ParseUint(strings.TrimSpace(across), 10, 64)
		height, badHeight := strconv.ParseUint(strings.TrimSpace(down), 10, 64)
		if badWidth != nil || badHeight != nil || max(width, height) > rule.MaxGridSize {
			r.malformed("#BOARD takes a width and a height of at most %d, as in 60x40, not %.40q", rule.MaxGridSize, value)
		}
		r.board.Width, r.board.Height = int64(width), int64(height)
	case "#WRAP":
		topology, ok := map[string]rule.Topology{"0": rule.Plane, "1": rule.Torus}[value]
		if !ok {
			r.malformed("#WRAP takes 0 or 1, not %.40q", value)
		}
		r.board.Topology = topology
	}
}

// gollyRule returns the rule and its grid in Golly's notation. The other games have notations of their own, which must not be taken for that.
func (r *mcellReader) gollyRule() (string, error) {
	text, at := cmp.Or(r.spelling, "B3/S23"), r.at(r.ruleLine)
	switch game := strings.ToLower(r.game); {
	case r.byGolly:
	case strings.TrimRight(text, "0,") == lifeTable:
		text = "B3/S23"
	case strings.HasPrefix(text, historyTable):
		text = "LifeHistory"
	case game == "rules table":
		return "", at.unsupported("MCell's tables of numbers are not supported; name the rule with --rule, or on a line such as #GOLLY WireWorld")
	case !slices.Contains([]string{"", "life", "generations", "larger than life"}, game):
		return "", at.unsupported("the rules of MCell's game %.40q are not supported", r.game)
	}
	return text + r.board.String(), nil
}

func (r *mcellReader) takeRule() {
	r.ruleText, r.ruleErr = r.gollyRule()
	r.findRules()
}

// readItems takes what follows #L on a line.
func (r *mcellReader) readItems(items []byte) {
	if r.items == nil {
		r.takeRule()
		r.own = r.ownRule()
		r.items = newItemReader(r.decoding, r.own, "abcdefghij", r.stateOf)
	}
	switch _, ended := r.items.read(items); {
	case ended:
		r.unexpected([]byte("!"), "MCell's cells")
	case r.items.prefix != 0:
		r.malformed("a state's prefix, a to j, must be followed by a capital, A to X")
	case r.items.origin != nil || r.items.x > near/2:
		r.malformed("the cells reach past the limit of 2^59")
	case r.items.counting:
		r.items.takeCount()
		r.warnOnce("ignored a count at the end of a line, as Golly does")
	}
}

func (r *mcellReader) stateOf(tag []byte, state int64) hashlife.State {
	if c := tag[0]; c >= 'A' && c <= 'X' {
		state += int64(c - 'A' + 1)
	} else if c != '.' {
		r.unexpected(tag, "MCell's cells")
	}
	if strings.HasPrefix(r.spelling, historyTable+",") { // HistoricalLife has further marks, which Golly numbers otherwise
		state = cmp.Or(map[int64]int64{3: 5, 5: 3, 8: 4}[state], state)
	}
	if state >= int64(r.own.States()) {
		r.warnOnce("states that the rule %s does not have are read as 1", r.own)
		state = 1
	}
	return r.meet(state, r.own)
}
