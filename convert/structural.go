package convert

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
)

// Structural returns the pattern for the ops of any dialect that only pass values on, whatever
// their types: functions, calls, branches, returns and yields, and loops and conditionals whose
// flow is declared. It is [Retype] for those, which covers func, cf and scf. Pair it with
// [IfTypesLegal].
func Structural() Pattern {
	return Pattern{Name: "structural", Convert: func(r *Rewriter, op *ir.Operation) bool {
		if !passesOn(op) {
			return r.Decline("the op is not a function, a call or control flow")
		}
		return retype(r, op)
	}}
}

func passesOn(op *ir.Operation) bool {
	_, isFunction := function.Of(op)
	_, isCall := function.CallOf(op)
	_, flows := define.Paths(op)
	_, named := op.Property("value").(*attr.SymbolRef) // a function as a value
	return isFunction || isCall || flows || op.Has(ir.Terminator) || named && op.Has(ir.ConstantLike)
}

// Retype returns the pattern that keeps an op with the full name, such as "arith.select", and
// converts the types of its operands, results and blocks, and its signature if it is a function.
// A value may become several only where the op takes any number.
func Retype(op string) Pattern { return Pattern{Name: "retype", Op: op, Convert: retype} }

func retype(r *Rewriter, op *ir.Operation) bool {
	declaration := define.OpDeclarationOf(op)
	if declaration == nil {
		return r.Decline("the op is not registered")
	}
	if IfTypesLegal(r.types, op) {
		return r.Decline("its types are converted already")
	}
	c := retyping{r: r, op: op, properties: make(map[string]ir.Attribute)}
	if !c.resize(declaration.Operands, define.Operands, "operandSegmentSizes") ||
		!c.resize(declaration.Results, define.Results, "resultSegmentSizes") {
		return false
	}
	c.attributes()
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			r.ConvertArgs(block)
		}
	}
	for _, block := range op.Successors() {
		r.ConvertArgs(block)
	}
	c.apply()
	return true
}

// A retyping gathers what must change in an op before anything does.
type retyping struct {
	r          *Rewriter
	op         *ir.Operation
	properties map[string]ir.Attribute
}

// count returns how many values some become.
func (c *retyping) count(values []*ir.Value) (n int32) {
	for _, v := range values {
		n += int32(len(c.r.mustConvert(v.Type())))
	}
	return n
}

// resize finds the new sizes of the fields of operands or results.
func (c *retyping) resize(fields []define.Value, get func(*ir.Operation, string) []*ir.Value, property string) bool {
	sizes := make([]int32, len(fields))
	for i, field := range fields {
		values := get(c.op, field.Name)
		if sizes[i] = c.count(values); field.Arity != define.Variadic && int(sizes[i]) != len(values) {
			return c.r.Decline("its %s would become %d values", field.Name, sizes[i])
		}
		if field.GroupedBy != "" {
			var groups []int32
			for _, group := range define.OperandGroups(c.op, field.Name) {
				groups = append(groups, c.count(group))
			}
			c.properties[field.GroupedBy] = attr.I32Array(c.op.Context(), groups...)
		}
	}
	if c.op.OpName().HasProperty(property) {
		c.properties[property] = attr.I32Array(c.op.Context(), sizes...)
	}
	return true
}

// attributes finds those of the arguments and results of a function or a call.
func (c *retyping) attributes() {
	var inputs, results []ir.Type
	if call, ok := function.CallOf(c.op); ok {
		inputs, results = ir.TypesOf(call.Arguments()), c.op.ResultTypes()
	} else if f, ok := function.Of(c.op); ok {
		inputs, results = f.Signature()
	}
	c.repeat("arg_attrs", inputs)
	c.repeat("res_attrs", results)
}

// repeat gives the attributes of each argument or result to all that it becomes.
func (c *retyping) repeat(property string, old []ir.Type) {
	list, ok := c.op.Property(property).(*attr.Array)
	if !ok || list.Len() != len(old) {
		return
	}
	var elements []ir.Attribute
	for i, t := range old {
		elements = append(elements, slices.Repeat([]ir.Attribute{list.At(i)}, len(c.r.mustConvert(t)))...)
	}
	c.properties[property] = attr.ArrayOf(c.op.Context(), elements...)
}

func (c *retyping) apply() {
	r, op, operands := c.r, c.op, c.r.Operands(c.op)
	results, _ := r.types.All(op.ResultTypes()...)
	if slices.Equal(results, op.ResultTypes()) {
		op.SetOperands(operands...)
	} else {
		op = r.Create(op.OpName(), ir.Parts{
			Operands: operands, Results: results, Successors: op.Successors(), Regions: make([]*ir.Region, op.NumRegions()),
		})
		op.CopyAttributes(c.op)
		for i, region := range c.op.Regions() {
			r.MoveRegion(region, op.Region(i))
		}
		r.Replace(c.op, op.Results()...)
	}
	for name, value := range c.properties {
		op.SetProperty(name, value)
	}
	if f, ok := function.Of(op); ok {
		inputs, results := f.Signature()
		inputs, _ = r.types.All(inputs...)
		results, _ = r.types.All(results...)
		f.SetSignature(inputs, results)
	}
}
