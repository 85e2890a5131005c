package define

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A field is one of an op's fields, or a parameter.
type field struct {
	kind  fieldKind
	index int // among those of its kind, or wholeList
}

// wholeList is the index of all the fields of a kind together, as in type(results).
const wholeList = -1

type fieldKind uint8

const (
	operandField fieldKind = iota
	resultField
	propertyField
	regionField
	successorField
	fieldKinds
)

func (k fieldKind) String() string {
	return [...]string{"operand", "result", "property", "region", "successor"}[k]
}

// valueFields shares out an op's operands, or its results, among their fields.
type valueFields struct {
	fields   []Value
	kind     fieldKind
	sizing   Sizing
	sizesAt  int   // the property that holds segment sizes
	flexible int   // the number of fields that are not Single
	before   []int // for each field, the number of those before it
	// firstSizes are the first segment sizes that were read.
	firstSizes atomic.Pointer[attr.DenseArray]
	// usual is, for each field, the first scalar type that was found to suit it.
	usual []atomic.Pointer[ir.Type]
}

func (f *valueFields) sizesName() string {
	if f.kind == operandField {
		return "operandSegmentSizes"
	}
	return "resultSegmentSizes"
}

func (f *valueFields) compile(d *opDef) error {
	f.sizesAt, f.usual = d.fields[f.sizesName()].index, make([]atomic.Pointer[ir.Type], len(f.fields))
	for _, v := range f.fields {
		f.before = append(f.before, f.flexible)
		if v.Arity != Single {
			f.flexible++
		}
		if f.flexible > 1 && f.sizing == ByPosition {
			return fmt.Errorf("field %s: with more than one optional or variadic %v, the op must say how they are sized", v.Name, f.kind)
		}
		if sizes, ok := d.fields[v.GroupedBy]; v.GroupedBy != "" && (!ok || sizes.kind != propertyField || v.Arity != Variadic) {
			return fmt.Errorf("field %s: it must be variadic, and GroupedBy must name a property", v.Name)
		}
	}
	return nil
}

// sizesOf returns the value of the property that holds segment sizes.
func (f *valueFields) sizesOf(ctx *ir.Context, sizes []int) *attr.DenseArray {
	first := f.firstSizes.Load()
	value := segments(ctx, sizes, first)
	if first == nil {
		f.firstSizes.Store(value)
	}
	return value
}

func (f *valueFields) count(op *ir.Operation) int {
	if f.kind == operandField {
		return op.NumOperands()
	}
	return op.NumResults()
}

func (f *valueFields) at(op *ir.Operation, i int) *ir.Value {
	if f.kind == operandField {
		return op.Operand(i)
	}
	return op.Result(i)
}

// span returns the positions of field i's values.
func (f *valueFields) span(op *ir.Operation, i int) (from, to int) {
	var sizes ir.Attribute
	if f.sizing == BySegments {
		sizes = op.PropertyAt(f.sizesAt)
	}
	return f.spanIn(f.count(op), sizes, i)
}

// spanIn is span for an op with so many values and these segment sizes. Even if
// those are wrong, the positions are within the values.
func (f *valueFields) spanIn(total int, sizes ir.Attribute, i int) (from, to int) {
	switch {
	case i == wholeList:
		return 0, total
	case f.sizing == BySegments:
		array, _ := sizes.(*attr.DenseArray)
		if array.Len() != len(f.fields) {
			return 0, 0
		}
		for j, raw := 0, array.Raw(); j <= i && len(raw) == 4*len(f.fields); j++ { // of i32, if they are valid
			size := int32(binary.LittleEndian.Uint32([]byte(raw[4*j : 4*j+4])))
			from, to = to, min(to+min(max(int(size), 0), total), total)
		}
	case f.flexible == 0:
		from, to = i, i+1
	default:
		size := max(total-(len(f.fields)-f.flexible), 0)
		if f.flexible > 1 {
			size /= f.flexible
		}
		from = i + f.before[i]*(size-1)
		if f.fields[i].Arity == Single {
			size = 1
		}
		to = from + size
	}
	return min(from, total), min(to, total)
}

func (f *valueFields) values(op *ir.Operation, i int) []*ir.Value {
	from, to := f.span(op, i)
	return f.between(op, from, to)
}

func (f *valueFields) between(op *ir.Operation, from, to int) []*ir.Value {
	if from == to {
		return nil
	}
	values := make([]*ir.Value, to-from)
	for j := range values {
		values[j] = f.at(op, from+j)
	}
	return values
}

func (f *valueFields) first(op *ir.Operation, i int) *ir.Value {
	if from, to := f.span(op, i); from < to {
		return f.at(op, from)
	}
	return nil
}

func (f *valueFields) named(op *ir.Operation, name string) int {
	for i := range f.fields {
		if f.fields[i].Name == name {
			return i
		}
	}
	panic(fmt.Sprintf("gomlir: %s has no %v named %q", op.Name(), f.kind, name))
}

func (d *opDef) valuesOfKind(kind fieldKind) *valueFields {
	if kind == operandField {
		return &d.operands
	}
	return &d.results
}

// Operand returns the operand in the named field, or nil if it is absent. Like
// the other functions that take a field's name, it panics if op has no such field.
func Operand(op *ir.Operation, name string) *ir.Value {
	f := &definitionOf(op).operands
	return f.first(op, f.named(op, name))
}

// Operands returns the operands in the named field.
func Operands(op *ir.Operation, name string) []*ir.Value {
	f := &definitionOf(op).operands
	return f.values(op, f.named(op, name))
}

// OperandGroups returns the operands in a field that is divided into groups.
func OperandGroups(op *ir.Operation, name string) [][]*ir.Value {
	f := &definitionOf(op).operands
	i := f.named(op, name)
	sizes, _ := op.Property(f.fields[i].GroupedBy).(*attr.DenseArray)
	return divide(f.values(op, i), sizes.Ints())
}

func divide[T any](items []T, sizes []int64) [][]T {
	groups := make([][]T, len(sizes))
	for i, size := range sizes {
		n := min(max(size, 0), int64(len(items)))
		groups[i], items = items[:n:n], items[n:]
	}
	return groups
}

// SetOperands replaces the operands in the named field, and keeps the op's
// segment sizes right.
func SetOperands(op *ir.Operation, name string, values ...*ir.Value) {
	f := &definitionOf(op).operands
	i := f.named(op, name)
	from, to := f.span(op, i)
	if f.sizing == BySegments {
		sizes := make([]int32, len(f.fields))
		for j := range sizes {
			from, to := f.span(op, j)
			sizes[j] = int32(to - from)
		}
		sizes[i] = int32(len(values))
		defer op.SetProperty(f.sizesName(), attr.I32Array(op.Context(), sizes...))
	}
	op.SetOperands(slices.Replace(op.Operands(), from, to, values...)...)
}

// Result returns the result in the named field, or nil if it is absent.
func Result(op *ir.Operation, name string) *ir.Value {
	f := &definitionOf(op).results
	return f.first(op, f.named(op, name))
}

// Results returns the results in the named field.
func Results(op *ir.Operation, name string) []*ir.Value {
	f := &definitionOf(op).results
	return f.values(op, f.named(op, name))
}

// Regions returns the regions in the named field.
func Regions(op *ir.Operation, name string) []*ir.Region {
	d := definitionOf(op)
	return d.regionsIn(op, d.named(op, regionField, name))
}

func (d *opDef) regionsIn(op *ir.Operation, i int) []*ir.Region {
	from, to := d.among(field{regionField, i}, op.NumRegions())
	return op.Regions()[from:to]
}

// Successors returns the successors in the named field.
func Successors(op *ir.Operation, name string) []*ir.Block {
	d := definitionOf(op)
	return d.successorsIn(op, d.named(op, successorField, name))
}

func (d *opDef) successorsIn(op *ir.Operation, i int) []*ir.Block {
	from, to := d.among(field{successorField, i}, op.NumSuccessors())
	return op.Successors()[from:to]
}

// among returns the positions of a field of regions or successors, in an op that has n.
func (d *opDef) among(f field, n int) (from, to int) {
	switch {
	case f.index == wholeList:
		return 0, n
	case f.kind == regionField && d.Regions[f.index].Variadic, f.kind == successorField && d.Successors[f.index].Variadic:
		return min(f.index, n), n
	}
	return min(f.index, n), min(f.index+1, n)
}

// PropertyOrDefault returns the named property or, if op lacks it, its default or nil.
func PropertyOrDefault(op *ir.Operation, name string) ir.Attribute {
	if value := op.Property(name); value != nil {
		return value
	}
	d := definitionOf(op)
	return d.properties[d.named(op, propertyField, name)].fallback
}

func (d *opDef) named(op *ir.Operation, kind fieldKind, name string) int {
	f, ok := d.fields[name]
	if !ok || f.kind != kind {
		panic(fmt.Sprintf("gomlir: %s has no %v named %q", op.Name(), kind, name))
	}
	return f.index
}

// SetSegments gives an op that is being read or built the sizes of its fields of operands.
func SetSegments(ctx *ir.Context, parts *ir.Parts, sizes ...int) {
	parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: "operandSegmentSizes", Value: segments(ctx, sizes, nil)})
}

// segments returns the attribute for the sizes. That is often likely, which may be nil.
func segments(ctx *ir.Context, sizes []int, likely *attr.DenseArray) *attr.DenseArray {
	raw := make([]byte, 0, 64)
	for _, size := range sizes {
		raw = binary.LittleEndian.AppendUint32(raw, uint32(size))
	}
	if likely != nil && likely.Raw() == string(raw) {
		return likely
	}
	return attr.DenseArrayOfRaw(types.I32(ctx), string(raw))
}
