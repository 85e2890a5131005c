package dialects_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// A pool is the types and attributes from which instances of ops are made.
type pool struct {
	ctx        *ir.Context
	types      []ir.Type
	attributes []ir.Attribute
	modules    []*ir.Operation // those of the valid test files
}

// newPool gathers all that the test files use, the simplest types
// of each dialect, and a spread of builtin types and attributes.
func newPool(t *testing.T) *pool {
	t.Helper()
	p := &pool{ctx: ir.NewContext(dialects.All()...)}
	seen := make(map[core.Node]bool)
	add := func(n core.Node) {
		if core.Fault(n) == nil && !seen[n] {
			seen[n] = true
			if typ, ok := n.(ir.Type); ok {
				p.types, p.attributes = append(p.types, typ), append(p.attributes, attr.TypeOf(typ))
			} else if _, distinct := n.(*attr.Distinct); !distinct {
				p.attributes = append(p.attributes, n.(ir.Attribute))
			}
		}
	}
	for text := range strings.SplitSeq(builtinSpread(), ";") {
		a, err := parser.ParseAttribute(p.ctx, text)
		if err != nil {
			t.Fatal(err)
		}
		if typ, ok := a.(*attr.Type); ok {
			add(typ.Value())
		} else {
			add(a)
		}
	}
	for _, d := range dialects.All() {
		for _, kind := range define.DeclarationOf(p.ctx, d.Name()).Types {
			if len(kind.Parameters) == 0 {
				add(define.NewType(p.ctx, d, kind.Name))
			}
		}
	}
	p.modules = validModules(t, p.ctx)
	for _, root := range p.modules {
		for op := range root.Walk() {
			for _, typ := range slices.Concat(op.OperandTypes(), op.ResultTypes()) {
				add(typ)
			}
			for _, a := range op.Properties() {
				if !strings.Contains(a.String(), "distinct") && !strings.Contains(a.String(), "dense_resource") {
					add(a)
				}
			}
		}
	}
	return p
}

func builtinSpread() string {
	var b strings.Builder
	b.WriteString(`unit; true; false; "text"; @name; []; 1.0 : f32; array<i32: 1>; array<i64: 1>; array<i64: 1, 1>; array<i16: 0>; array<i1: true>; ["a"]; [1, 1]`)
	for element := range strings.FieldsSeq("i1 i8 i16 i32 i64 index ui32 f16 bf16 f32 f64 f8E5M2") {
		for form := range strings.FieldsSeq("%s vector<2x%s> vector<4x%s> vector<8x%s> vector<16x%s> vector<[2]x%s> vector<[4]x%s> vector<[8]x%s> vector<[16]x%s>" +
			" vector<3x%s> vector<6x%s> vector<32x%s> vector<[4]x[4]x%s> tensor<%s> tensor<1x%s> tensor<4x%s> tensor<4x4x%s> memref<%s> memref<4x%s> memref<4x4x%s,3>") {
			fmt.Fprintf(&b, ";"+form, element)
		}
	}
	for width := range strings.FieldsSeq("i8 i16 i32 i64 index") {
		fmt.Fprintf(&b, ";0 : %s; 1 : %[1]s; 2 : %[1]s; 16 : %[1]s", width)
	}
	for space := range 9 {
		fmt.Fprintf(&b, ";!llvm.ptr<%d>", space)
	}
	return b.String()
}

func validModules(t *testing.T, ctx *ir.Context) (roots []*ir.Operation) {
	t.Helper()
	for _, f := range testFiles(t) {
		for chunk := range strings.SplitSeq(f.text, marker) {
			if root, err := parser.ParseString(ctx, chunk, parser.AllowUnregistered()); f.valid && err == nil {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// An instance is one op, within an unregistered op whose arguments are its operands.
type instance struct {
	name  string
	host  *ir.Operation
	valid bool // or else it satisfies only the constraints on its fields
}

// instanceOf searches for a valid op of a kind. It returns false if the pool has
// nothing for one of its required fields.
func (p *pool) instanceOf(rng *rand.Rand, name string, op *define.Op) (found instance, ok bool) {
	m := maker{pool: p, rng: rng, name: name, op: op}
	for _, v := range slices.Concat(op.Operands, op.Results) {
		m.types = append(m.types, slices.DeleteFunc(slices.Clone(p.types), func(t ir.Type) bool { return !v.Is.Holds(t) }))
	}
	for _, property := range op.Properties {
		m.values = append(m.values, slices.DeleteFunc(slices.Clone(p.attributes), func(a ir.Attribute) bool { return !property.Is.Holds(a) }))
	}
	for try := range 200 {
		// Early tries have optional fields, so that their syntax is seen.
		if host := m.make(try < 100 && try%4 != 3); host != nil {
			if verify.Op(host) == nil {
				return instance{name, host, true}, true
			}
			found, ok = instance{name, host, false}, true
		}
	}
	return found, ok
}

// A maker makes ops of one kind from the types and values that suit each field.
type maker struct {
	*pool
	rng    *rand.Rand
	name   string
	op     *define.Op
	types  [][]ir.Type
	values [][]ir.Attribute
}

func (m maker) make(full bool) *ir.Operation {
	b, entry := ir.NewBuilder(m.ctx), ir.NewBlock()
	host := b.Create(m.ctx.OpName("demo.host"), ir.Parts{Regions: []*ir.Region{nil}})
	host.Region(0).Append(entry)
	var parts ir.Parts
	var last ir.Type // fields often must agree
	var sizes [2][]int32
	for i, v := range slices.Concat(m.op.Operands, m.op.Results) {
		n, isResult := 1, i >= len(m.op.Operands)
		switch {
		case v.Arity != define.Single && (!full || len(m.types[i]) == 0 || v.GroupedBy != "" || m.rng.IntN(3) == 0):
			n = 0
		case len(m.types[i]) == 0:
			return nil
		case !slices.Contains(m.types[i], last) || m.rng.IntN(4) == 0:
			last = oneOf(m.rng, m.types[i])
		}
		if isResult {
			sizes[1], parts.Results = append(sizes[1], int32(n)), append(parts.Results, slices.Repeat([]ir.Type{last}, n)...)
		} else if sizes[0] = append(sizes[0], int32(n)); n > 0 {
			parts.Operands = append(parts.Operands, entry.AddArg(last, ir.Location{}))
		}
	}
	if !m.addProperties(&parts, full, sizes) {
		return nil
	}
	for _, r := range m.op.Regions {
		if !r.Variadic {
			parts.Regions = append(parts.Regions, define.Fill(b, func(*ir.Block) { b.Create(m.ctx.OpName("demo.end"), ir.Parts{}) }))
		}
	}
	for _, s := range m.op.Successors {
		if !s.Variadic {
			parts.Successors = append(parts.Successors, host.Region(0).AddBlock())
			b.Within(host.Region(0).Last(), func() { b.Create(m.ctx.OpName("demo.end"), ir.Parts{}) })
		}
	}
	if define.InfersResults(m.ctx.OpName(m.name)) && m.rng.IntN(2) == 0 && full {
		parts.Results = nil
	}
	b.AtEnd(entry)
	made := define.Create(b, m.ctx.OpName(m.name), parts)
	if !made.Has(ir.Terminator) && made.NumSuccessors() == 0 {
		b.Create(m.ctx.OpName("demo.end"), ir.Parts{})
	}
	if slices.ContainsFunc(made.ResultTypes(), func(t ir.Type) bool { return t == ir.Type(types.None(m.ctx)) || core.Fault(t) != nil }) {
		return nil
	}
	return host
}

func (m maker) addProperties(parts *ir.Parts, full bool, sizes [2][]int32) bool {
	set := func(name string, value ir.Attribute) {
		parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: name, Value: value})
	}
	for i, p := range m.op.Properties {
		switch required := !p.Optional && p.Default == ""; {
		case slices.ContainsFunc(m.op.Operands, func(v define.Value) bool { return v.GroupedBy == p.Name }):
			set(p.Name, attr.I32Array(m.ctx))
		case len(m.values[i]) == 0 && required:
			return false
		case required || full && len(m.values[i]) > 0 && m.rng.IntN(2) == 0:
			set(p.Name, oneOf(m.rng, m.values[i]))
		}
	}
	if m.op.OperandSizes == define.BySegments {
		set("operandSegmentSizes", attr.I32Array(m.ctx, sizes[0]...))
	}
	if m.op.ResultSizes == define.BySegments {
		set("resultSegmentSizes", attr.I32Array(m.ctx, sizes[1]...))
	}
	return true
}
