package mlirbc

import (
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	text "github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
)

// conversions bring a value up to date. Each gives nil for one that its release never wrote.
var conversions = map[string]func(ir.Attribute) ir.Attribute{
	"atomic":        atomicKinds,
	"dense":         denseArray,
	"nan_mode":      spelledEnum("tosa.nan_mode"),
	"resize_mode":   spelledEnum("tosa.resize_mode"),
	"rounding_mode": spelledEnum("tosa.rounding_mode"),
	"inbounds": func(a ir.Attribute) ir.Attribute {
		const inBounds = 3 // which implies nusw
		return attr.I32(a.Context(), inBounds)
	},
}

// atomicKinds renumbers a value of arith's AtomicRMWKind, or a list of them.
func atomicKinds(a ir.Attribute) ir.Attribute {
	now := [...]int64{0, 1, 3, 4, 6, 7, 8, 10, 11, 12, 13, 14, 2, 5, 9}
	switch a := a.(type) {
	case *attr.Integer:
		if a.Uint64() < uint64(len(now)) {
			return attr.IntegerOf(a.Type(), now[a.Uint64()])
		}
	case *attr.Array:
		kinds := a.Elements()
		for i, kind := range kinds {
			if _, ok := kind.(*attr.Integer); !ok {
				return nil
			}
			if kinds[i] = atomicKinds(kind); kinds[i] == nil {
				return nil
			}
		}
		return attr.ArrayOf(a.Context(), kinds...)
	}
	return nil
}

// denseArray makes an array<i64> of a list of integers.
func denseArray(a ir.Attribute) ir.Attribute {
	list, ok := a.(*attr.Array)
	if !ok {
		return nil
	}
	numbers := make([]int64, list.Len())
	for i := range numbers {
		n, ok := list.At(i).(*attr.Integer)
		if !ok {
			return nil
		}
		numbers[i] = n.Int64()
	}
	return attr.I64Array(a.Context(), numbers...)
}

// spelledEnum returns the conversion from a string to the attribute of an enum.
func spelledEnum(kind string) func(ir.Attribute) ir.Attribute {
	return func(a ir.Attribute) (enum ir.Attribute) {
		s, ok := a.(*attr.String)
		if !ok || !core.IsIdentifier(s.Value()) {
			return nil
		}
		_ = text.Run(a.Context(), "#"+kind+"<"+s.Value()+">", text.DefaultConfig(), func(p *text.Parser) { enum = p.Attribute(nil) }) // nil tells of a fault
		return enum
	}
}

// spreadSegments returns the conversion that moves sizes to their places among n.
func spreadSegments(places []string, n int) func(ir.Attribute) ir.Attribute {
	return func(a ir.Attribute) ir.Attribute {
		old, ok := a.(*attr.DenseArray)
		if !ok || old.Len() != len(places) {
			return nil
		}
		given, err := attr.Values[int32](old)
		if err != nil {
			return nil
		}
		sizes := make([]int32, n)
		for i, place := range places {
			at, _ := strconv.Atoi(place)
			sizes[at] = given[i]
		}
		return attr.I32Array(a.Context(), sizes...)
	}
}

// earlierDefaults are the parameters that text left out up to some release, when they
// had a value that is the default no longer.
var earlierDefaults = [...]struct {
	attribute, parameter, value string
	last                        int
}{
	{"#nvvm.target", "features", `"+ptx60"`, 21},
	{"#rocdl.target", "abi", `"500"`, 20},
}

// withDefaults returns the text of an entry with the release's defaults spelled out.
func (r release) withDefaults(entry string) string {
	for _, d := range earlierDefaults {
		if r.major == 0 || r.major > d.last || !strings.Contains(entry, d.attribute) {
			continue
		}
		var out strings.Builder
		source, copied, stated := "<"+entry+">", 1, d.parameter+" = "+d.value
		_, _ = core.SkipBody(source, 0, func(at int) { // the parser reports any fault
			end := at + len(d.attribute)
			if !strings.HasPrefix(source[at:], d.attribute) || core.IsIdentifier("a"+source[end:end+1]) {
				return
			}
			out.WriteString(source[copied:end])
			if copied = end; source[end] != '<' {
				out.WriteString("<" + stated + ">")
			} else if !hasParameter(source[end+1:], d.parameter) {
				out.WriteString("<" + stated + ", ")
				copied++
			}
		})
		entry = out.String() + source[copied:len(source)-1]
	}
	return entry
}

// hasParameter reports whether a list of name = value names the parameter, before
// the end and before any value that has brackets.
func hasParameter(list, parameter string) bool {
	for i := 0; i < len(list) && strings.IndexByte("<>[{", list[i]) < 0; i++ {
		if strings.HasPrefix(list[i:], parameter+" = ") {
			return true
		}
		if list[i] == '"' {
			end, err := core.SkipString(list, i)
			if err != nil {
				return false
			}
			i = end - 1
		}
	}
	return false
}
