package sparsetensor

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
)

// A LevelType says how one level of a sparse tensor is stored: one of the formats,
// combined through | with any of the properties.
type LevelType uint64

// The properties of a level.
const (
	Nonunique  LevelType = 1 << iota // a coordinate may occur more than once
	Nonordered                       // coordinates are in any order
	SoA                              // a singleton level has an array of its own
)

// The formats of a level. [Structured] gives the one with parameters.
const (
	Dense LevelType = 1 << (16 + iota)
	Batch
	Compressed
	Singleton
	LooseCompressed
	structured
)

// Structured returns the format with n entries in each block of m.
func Structured(n, m uint8) LevelType { return structured | LevelType(n)<<32 | LevelType(m)<<40 }

var (
	levelFormats = define.Enum{Name: "LevelFormat", Cases: []define.Case{
		{Value: uint64(Dense), Spelling: "dense"}, {Value: uint64(Batch), Spelling: "batch"},
		{Value: uint64(Compressed), Spelling: "compressed"}, {Value: uint64(Singleton), Spelling: "singleton"},
		{Value: uint64(LooseCompressed), Spelling: "loose_compressed"}, {Value: uint64(structured), Spelling: "structured"},
	}}
	levelProperties = define.Enum{Name: "LevelProperty", Separator: ", ", Cases: []define.Case{
		{Value: uint64(Nonunique), Spelling: "nonunique"}, {Value: uint64(Nonordered), Spelling: "nonordered"}, {Value: uint64(SoA), Spelling: "soa"},
	}}
)

func (t LevelType) has(some LevelType) bool { return t&some != 0 }
func (t LevelType) block() (n, m uint8)     { return uint8(t >> 32), uint8(t >> 40) }

// String returns t as MLIR writes it, such as compressed(nonunique).
func (t LevelType) String() string {
	text := levelFormats.Format(uint64(t & 0xFFFF0000))
	if n, m := t.block(); t.has(structured) {
		text += fmt.Sprintf("[%d, %d]", n, m)
	}
	if properties := uint64(t & 0xFFFF); properties != 0 {
		text += "(" + levelProperties.Format(properties) + ")"
	}
	return text
}

func parseLevelType(p *asm.Parser) LevelType {
	pos := p.Pos()
	t := LevelType(levelFormats.Parse(p))
	if t == structured {
		p.Expect("[")
		n := p.Int()
		p.Expect(",")
		m := p.Int()
		p.Expect("]")
		if n < 0 || n > m || m > math.MaxUint8 {
			p.Failf(pos, "expected n entries in a block of m, with 0 <= n <= m <= 255, found %d and %d", n, m)
		}
		t = Structured(uint8(n), uint8(m))
	}
	if p.At("(") {
		p.List("()", func() { t |= LevelType(levelProperties.Parse(p)) })
	}
	return t
}

func verifyLevelTypes(levels []LevelType) error {
	if len(levels) == 0 {
		return errors.New("expected at least one level")
	}
	for i, t := range levels {
		var before LevelType
		if i > 0 {
			before = levels[i-1]
		}
		switch {
		case t.has(Dense|Batch|structured) && t.has(Nonunique|Nonordered) || t.has(SoA) && !t.has(Singleton):
			return fmt.Errorf("the level type %v has a property that its format cannot have", t)
		case t.has(Singleton) && !before.has(Compressed|LooseCompressed) && (!before.has(Singleton) || before.has(SoA) != t.has(SoA)):
			return fmt.Errorf("expected level %d, a singleton, to follow a compressed level or a singleton stored as it is", i)
		case t.has(Batch) && i > 0 && !before.has(Batch):
			return fmt.Errorf("expected batch levels to come first, found one at %d", i)
		case t.has(structured) && (i < len(levels)-1 || slices.ContainsFunc(levels[:i], func(t LevelType) bool { return !t.has(Dense) })):
			return errors.New("expected a structured level to come last, after dense ones")
		}
	}
	return nil
}

// cooStart returns the level at which the trailing levels begin to share one array
// of coordinates, or the number of levels if they do not.
func cooStart(levels []LevelType) int {
	for i := 0; i+1 < len(levels); i++ {
		if levels[i].has(Compressed|LooseCompressed) && levels[i+1].has(Singleton) && !levels[i+1].has(SoA) {
			return i
		}
	}
	return len(levels)
}
