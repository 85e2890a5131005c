package define

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// An Enum declares a set of named numbers, or of flags that combine. A value is
// stored as an integer: in a property, or in a parameter of an attribute.
type Enum struct {
	Name  string
	Cases []Case
	// Separator, such as "|" or ", ", is written between flags. It is empty if the
	// cases do not combine.
	Separator string
	// Groups writes a case of several flags, where there is one, in place of those.
	Groups bool
	// Quoted writes a combination of flags as a string, even as a parameter.
	Quoted bool
}

// A Case is one value of an [Enum].
type Case struct {
	Value    uint64
	Spelling string
	// Name is that of the constant which gomlir-gen -go writes. By default it is the enum's
	// name and then the spelling.
	Name string
}

// Attribute declares an attribute that holds a value of e, which is its parameter "value".
// Create is as [Parametric.New].
//
//	colorEnum.Attribute("color", "`<` $value `>`", func() ir.Attribute { return new(ColorAttr) })
func (e *Enum) Attribute(name, format string, create func() ir.Attribute) Attribute {
	return Attribute{Name: name, Format: format, New: create, Parameters: []Parameter{{Name: "value", Is: e.Is(64), Notation: e.Parameter()}}}
}

func (e *Enum) valid(v uint64) bool {
	var flags uint64
	for _, c := range e.Cases {
		flags |= c.Value
		if c.Value == v {
			return true
		}
	}
	return e.Separator != "" && v&^flags == 0
}

// Format returns the spelling of v. For an invalid one it is like "Name(7)".
func (e *Enum) Format(v uint64) string {
	if !e.valid(v) {
		return e.Name + "(" + strconv.FormatUint(v, 10) + ")"
	}
	if e.Separator == "" || bits.OnesCount64(v) <= 1 {
		if i := slices.IndexFunc(e.Cases, func(c Case) bool { return c.Value == v }); i >= 0 {
			return e.Cases[i].Spelling
		}
	}
	var parts []string
	take := func(c Case) {
		if v&c.Value == c.Value {
			parts, v = append(parts, c.Spelling), v&^c.Value
		}
	}
	for _, c := range slices.Backward(e.Cases) {
		if e.Groups && bits.OnesCount64(c.Value) > 1 {
			take(c)
		}
	}
	for _, c := range e.Cases {
		if bits.OnesCount64(c.Value) == 1 {
			take(c)
		}
	}
	return strings.Join(parts, e.Separator)
}

// Lookup is the inverse of [Enum.Format].
func (e *Enum) Lookup(spelling string) (v uint64, ok bool) {
	for _, c := range e.Cases {
		if c.Spelling == spelling {
			return c.Value, true
		}
	}
	mark := strings.TrimSpace(e.Separator)
	if mark == "" || !strings.Contains(spelling, mark) {
		return 0, mark != "" && spelling == ""
	}
	for part := range strings.SplitSeq(spelling, mark) {
		flag, ok := e.Lookup(strings.TrimSpace(part))
		if !ok {
			return 0, false
		}
		v |= flag
	}
	return v, true
}

// Is returns the constraint on a signless integer attribute of the width that
// holds a value of e.
//
//go:noinline
func (e *Enum) Is(width int) is.Attribute {
	return is.AllOf(is.IntegerAttr(is.SignlessInteger(width)), is.Func("a value of "+e.Name, func(a ir.Attribute) bool {
		i, ok := a.(*attr.Integer)
		return ok && e.valid(i.Uint64())
	}))
}

// Property returns the notation of a property that is an integer of the width: a
// keyword, or a string if the spelling is not one.
//
//go:noinline
func (e *Enum) Property(width int) Notation { return e.notation(width, true) }

// Native is like [Enum.Property], but writes flags as [Enum.Parameter] does.
//
//go:noinline
func (e *Enum) Native(width int) Notation { return e.notation(width, e.Quoted) }

// Parameter returns the notation of a parameter, which is stored as an i64. Flags
// are keywords with the separator between them, unless e is Quoted.
//
//go:noinline
func (e *Enum) Parameter() Notation { return e.notation(64, e.Quoted) }

func (e *Enum) notation(width int, quoted bool) Notation {
	return Notation{
		enum: e,
		Starts: func(p *asm.Parser) bool {
			_, ok := e.Lookup(p.Peek())
			return p.AtString() || ok && p.AtKeyword()
		},
		Parse: func(p *asm.Parser) ir.Attribute {
			v := e.Parse(p)
			for !quoted && e.Separator != "" && p.Accept(strings.TrimSpace(e.Separator)) {
				v |= e.Parse(p)
			}
			return attr.IntegerOf(types.IntegerOf(p.Context(), width, types.Signless), int64(v))
		},
		Print: func(p *asm.Printer, a ir.Attribute) {
			if text := e.Format(a.(*attr.Integer).Uint64()); core.IsIdentifier(text) || e.Separator != "" && !quoted && text != "" {
				p.Print(text)
			} else {
				p.Quote(text)
			}
		},
	}
}

// Parse reads one keyword or string that spells a value of e.
func (e *Enum) Parse(p *asm.Parser) uint64 {
	pos, found := p.Pos(), p.Peek()
	if p.AtKeyword() || p.AtString() {
		if v, ok := e.Lookup(p.Name()); ok {
			return v
		}
	}
	spellings := make([]string, len(e.Cases))
	for i, c := range e.Cases {
		spellings[i] = c.Spelling
	}
	if len(spellings) > 12 {
		spellings = append(spellings[:12], "…")
	}
	p.Failf(pos, "expected a case of %s (%s), found '%.60s'", e.Name, strings.Join(spellings, ", "), found)
	return 0
}
