package llvm

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
)

// ReadLayout checks a pointer's entry in a data layout: its size, its alignment,
// its preferred alignment and perhaps the width of an index, in bits. It returns the first two.
func (t *PtrType) ReadLayout(value ir.Attribute) (size, alignment int64, err error) {
	numbers, err := datalayout.Numbers(value, 3, 4)
	if err != nil {
		return 0, 0, err
	}
	return numbers[0], numbers[1], datalayout.CheckPreferred(numbers[1], numbers[2])
}

// ReadLayout checks the entry for structs in a data layout, whose key is the empty
// struct: the least alignment and perhaps the preferred one, in bits. It returns the first.
func (t *StructType) ReadLayout(value ir.Attribute) (size, alignment int64, err error) {
	numbers, err := datalayout.Numbers(value, 1, 2)
	if err != nil {
		return 0, 0, err
	}
	if len(t.members()) > 0 {
		return 0, 0, errors.New("expected the struct with no members, which stands for all")
	}
	return 0, numbers[0], datalayout.CheckPreferred(numbers[0], numbers[len(numbers)-1])
}

// ReadLayout allows any entry for an array in a data layout, and ignores it.
func (t *ArrayType) ReadLayout(ir.Attribute) (size, alignment int64, err error) { return 0, 0, nil }

// pointerWidth returns the number of bits in a pointer, by the data layout around op.
func pointerWidth(op *ir.Operation, t *PtrType) int64 {
	size, _ := t.SizeIn(datalayout.At(op))
	return size.Bits
}

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	if a.Name != "llvm.data_layout" {
		return nil
	}
	layout, ok := a.Value.(*attr.String)
	if !ok {
		return op.Errorf("expected a string as %s, found %v", a.Name, a.Value)
	}
	names := map[string]bool{"A": true, "G": true, "P": true} // of address spaces; these are LLVM's own
	for part := range strings.SplitSeq(layout.Value(), "-") {
		if layout.Value() != "" && !isLayoutPart(part, names) {
			return op.Errorf("expected a data layout of LLVM's as %s, found the part %q", a.Name, part)
		}
	}
	return nil
}

// isLayoutPart reports whether s is one of the parts, between dashes, of LLVM's data layout
// string. Names are those that address spaces have so far.
func isLayoutPart(s string, names map[string]bool) bool {
	fields := strings.Split(s, ":")
	head, rest := fields[0], fields[1:]
	if head == "" {
		return false
	}
	if head == "ni" {
		return len(rest) > 0 && arePositive(rest)
	}
	switch suffix := head[1:]; head[0] {
	case 's': // obsolete, and ignored
		return true
	case 'e', 'E':
		return len(s) == 1
	case 'm':
		return len(s) == 3 && s[1] == ':' && strings.ContainsAny(s[2:], "elomxwa")
	case 'n':
		return arePositive(append(rest, suffix))
	case 'P', 'A', 'G':
		return layoutNumber(s[1:]) >= 0
	case 'S':
		return isAlignment(layoutNumber(s[1:]))
	case 'F':
		return len(s) > 2 && (s[1] == 'i' || s[1] == 'n') && isAlignment(layoutNumber(s[2:]))
	case 'i', 'f', 'v':
		return layoutNumber(suffix) > 0 && areAlignments(rest) && (head != "i8" || layoutNumber(rest[0]) == 8)
	case 'a':
		if len(rest) > 0 && layoutNumber(rest[0]) == 0 {
			rest[0] = "8"
		}
		return (suffix == "" || layoutNumber(suffix) == 0) && areAlignments(rest)
	case 'p':
		if len(rest) == 4 && layoutNumber(rest[3]) > 0 && layoutNumber(rest[3]) <= layoutNumber(rest[0]) {
			rest = rest[:3]
		}
		return isAddressSpace(suffix, names) && len(rest) > 1 && layoutNumber(rest[0]) > 0 && areAlignments(rest[1:])
	}
	return false
}

// isAddressSpace reports whether s is flags, a number and a new (name), each of which
// is optional, and adds the name to names. Address space 0 may have no flags.
func isAddressSpace(s string, names map[string]bool) bool {
	unflagged := strings.TrimLeft(s, "ue")
	number, rest, named := strings.Cut(unflagged, "(")
	if named {
		name, closed := strings.CutSuffix(rest, ")")
		if !closed || name == "" || names[name] {
			return false
		}
		names[name] = true
	}
	space := layoutNumber(cmp.Or(number, "0"))
	return space > 0 || space == 0 && unflagged == s
}

// layoutNumber returns the number of 24 bits that s is, or -1.
func layoutNumber(s string) int64 {
	n, err := strconv.ParseUint(s, 10, 24)
	if err != nil {
		return -1
	}
	return int64(n)
}

func arePositive(fields []string) bool {
	return !slices.ContainsFunc(fields, func(s string) bool { return layoutNumber(s) <= 0 })
}

func isAlignment(n int64) bool { return n >= 8 && n < 1<<16 && is.PowerOfTwo.Holds(n) }

// areAlignments reports whether the fields are an alignment, and perhaps a preferred one that is no less.
func areAlignments(fields []string) bool {
	if len(fields) == 0 || len(fields) > 2 {
		return false
	}
	required, preferred := layoutNumber(fields[0]), layoutNumber(fields[len(fields)-1])
	return isAlignment(required) && isAlignment(preferred) && required <= preferred
}
