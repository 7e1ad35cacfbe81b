//go:build amd64 && !purego

package kernel

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

//go:embed passes_amd64.s
var assemblyText string

// An operand is a constant, a register or an address, by which fields are set.
type operand struct {
	text        string
	constant    uint64 // or the displacement of an address
	vector      int    // register number; the masks follow the 32 vectors
	width       int    // of a vector register, in bytes
	base, index string
	scale       uint64
}

type instruction struct {
	name     string
	operands []operand
}

// A routine is one function of the assembly text.
type routine struct {
	frame  int
	code   []instruction
	labels map[string]int
}

var addressPattern = regexp.MustCompile(`^(?:\w+\+)?(-?\d*)\((\w+)\)(?:\((\w+)\*(\d)\))?$`)

func parseOperand(text string) operand {
	o := operand{text: text}
	number := func(s string) uint64 {
		if signed, err := strconv.ParseInt(s, 0, 64); err == nil {
			return uint64(signed)
		}
		n, _ := strconv.ParseUint(s, 0, 64) // an absent number is 0
		return n
	}
	if m := addressPattern.FindStringSubmatch(text); m != nil {
		o.constant, o.base, o.index, o.scale = number(m[1]), m[2], m[3], number(m[4])
	} else if text[0] == '$' {
		o.constant = number(text[1:])
	} else if o.width = map[byte]int{'X': 16, 'Y': 32, 'Z': 64, 'K': 64}[text[0]]; o.width > 0 {
		o.vector = int(number(text[1:])) + 32*strings.Count(text, "K")
	}
	return o
}

func parseRoutine(name string) routine {
	_, text, _ := strings.Cut(assemblyText, "TEXT ·"+name+"(SB), ")
	text, _, _ = strings.Cut(text, "\n// func ")
	head, body, _ := strings.Cut(text, "\n")
	r := routine{labels: map[string]int{}}
	if _, err := fmt.Sscanf(head, "$%d-", &r.frame); err != nil {
		panic(fmt.Sprintf("no frame size for %s: %v", name, err))
	}
	for line := range strings.Lines(body) {
		switch fields := strings.Fields(strings.ReplaceAll(line, ",", "")); {
		case len(fields) == 0:
		case strings.HasSuffix(fields[0], ":"):
			r.labels[strings.TrimSuffix(fields[0], ":")] = len(r.code)
		default:
			in := instruction{name: fields[0]}
			for _, field := range fields[1:] {
				in.operands = append(in.operands, parseOperand(field))
			}
			r.code = append(r.code, in)
		}
	}
	return r
}

// A vector is a register's bytes. A mask register has a byte for each bit.
type vector [64]byte

// An emulator runs the few instructions that the passes use, as Intel's manual
// defines them. Each slice is a region of its own, so going outside one panics.
type emulator struct {
	scalars map[string]uint64
	vectors [32 + 8]vector
	regions [][]byte
	greater bool // the result of the last SUBQ was positive
}

// place makes a region and returns its address.
func (e *emulator) place(region []byte) uint64 {
	e.regions = append(e.regions, slices.Clip(region))
	return uint64(len(e.regions))<<32 + regionSkew
}

// regionSkew keeps regions off any alignment that the code might count on.
const regionSkew = 8

func (e *emulator) memory(o operand, size int) []byte {
	address := e.scalars[o.base] + e.scalars[o.index]*o.scale + o.constant - regionSkew
	return e.regions[address>>32-1][uint32(address):][:size]
}

func (e *emulator) scalar(o operand) uint64 {
	switch {
	case o.base != "":
		return binary.LittleEndian.Uint64(e.memory(o, 8))
	case o.text[0] == '$':
		return o.constant
	}
	return e.scalars[o.text]
}

func (e *emulator) setScalar(o operand, value uint64) {
	if o.base != "" {
		binary.LittleEndian.PutUint64(e.memory(o, 8), value)
	} else {
		e.scalars[o.text] = value
	}
}

// call runs r with the given words as its arguments.
func (e *emulator) call(r routine, arguments ...uint64) {
	words, _ := binary.Append(nil, binary.LittleEndian, arguments) // fixed-size data cannot fail
	e.scalars = map[string]uint64{"FP": e.place(words), "SP": e.place(slices.Repeat([]byte{0xa5}, r.frame))}
	for i := range e.vectors {
		e.vectors[i] = vector(slices.Repeat([]byte{0x5a}, 64))
	}
	for pc := 0; r.code[pc].name != "RET"; {
		in := r.code[pc]
		pc++
		switch {
		case in.name == "JG" || in.name == "JLE":
			if e.greater == (in.name == "JG") {
				pc = r.labels[in.operands[0].text]
			}
		case in.name == "VZEROUPPER":
		case in.name[0] == 'V':
			e.runVector(in.name, in.operands)
		default:
			e.runScalar(in.name, in.operands)
		}
	}
}

func (e *emulator) runScalar(name string, o []operand) {
	from, to := o[0], o[len(o)-1]
	switch name {
	case "MOVQ":
		e.setScalar(to, e.scalar(from))
	case "MOVBQZX":
		e.setScalar(to, uint64(e.memory(from, 1)[0]))
	case "LEAQ":
		e.setScalar(to, e.scalars[from.base]+e.scalars[from.index]*from.scale+from.constant)
	case "ADDQ":
		e.setScalar(to, e.scalar(to)+e.scalar(from))
	case "SUBQ":
		e.setScalar(to, e.scalar(to)-e.scalar(from))
		e.greater = int64(e.scalar(to)) > 0
	case "ANDQ":
		e.setScalar(to, e.scalar(to)&e.scalar(from))
	case "SHLQ":
		e.setScalar(to, e.scalar(to)<<from.constant)
	default:
		panic("unknown instruction " + name)
	}
}

func (e *emulator) runVector(name string, o []operand) {
	to := o[len(o)-1]
	if to.base != "" && strings.HasPrefix(name, "VMOVDQU") {
		copy(e.memory(to, o[0].width), e.vectors[o[0].vector][:])
		return
	}
	// Go lists operands in the reverse of Intel's order, so b comes first.
	var result, a, b vector
	switch first := o[0]; {
	case name == "VMOVQ":
		binary.LittleEndian.PutUint64(b[:], e.scalar(first))
	case strings.HasPrefix(name, "VBROADCASTI"):
		copy(b[:], e.memory(first, 16))
	case name == "VPTERNLOGQ":
		b = e.load(o[1], to.width)
	case first.text[0] != '$':
		b = e.load(first, to.width)
	}
	if len(o) > 2 {
		a = e.load(o[len(o)-2], to.width)
	}
	for i := range to.width {
		result[i] = vectorByte(name, i, &e.vectors[to.vector], &a, &b, o[0].constant)
	}
	e.vectors[to.vector] = result
}

func (e *emulator) load(o operand, width int) (v vector) {
	if o.base == "" {
		return e.vectors[o.vector]
	}
	copy(v[:], e.memory(o, width))
	return v
}

// vectorByte returns byte i of an instruction's result, from the old value of
// its destination, Intel's first and second source, and its constant.
func vectorByte(name string, i int, old, a, b *vector, constant uint64) byte {
	word := func(v *vector) uint64 { return binary.LittleEndian.Uint64(v[i&^7:]) }
	part := func(w uint64) byte { return byte(w >> (8 * (i % 8))) }
	switch name {
	case "VMOVDQU", "VMOVDQU64", "VMOVQ", "VPMOVM2B":
		return b[i]
	case "VPBROADCASTQ":
		return b[i%8]
	case "VBROADCASTI128", "VBROADCASTI32X4":
		return b[i%16]
	case "VPAND", "VPANDQ":
		return a[i] & b[i]
	case "VPANDN", "VPANDNQ":
		return ^a[i] & b[i]
	case "VPOR", "VPORQ":
		return a[i] | b[i]
	case "VPXOR", "VPXORQ":
		return a[i] ^ b[i]
	case "VPADDQ":
		return part(word(a) + word(b))
	case "VPSLLQ":
		return part(word(a) << constant)
	case "VPSRLQ":
		return part(word(a) >> constant)
	case "VPSUBB":
		return a[i] - b[i]
	case "VPAVGB":
		return byte((int(a[i]) + int(b[i]) + 1) / 2)
	case "VPCMPEQB":
		return allOnesIf(a[i] == b[i])
	case "VPTESTMB":
		return allOnesIf(a[i]&b[i] != 0)
	case "VPSHUFB":
		return a[i&^15+int(b[i]&15)] & allOnesIf(b[i] < 0x80)
	case "VPTERNLOGQ":
		var result byte
		for bit := range 8 {
			result |= byte(constant) >> (old[i]>>bit&1<<2 | a[i]>>bit&1<<1 | b[i]>>bit&1) & 1 << bit
		}
		return result
	}
	panic("unknown instruction " + name)
}

func allOnesIf(condition bool) byte {
	if condition {
		return 0xff
	}
	return 0
}
