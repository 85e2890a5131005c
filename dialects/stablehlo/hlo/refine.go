package hlo

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// Refine specializes a valid model that has dynamic shapes, which XLA does not compile. It
// takes a shape for each argument of main; one that is nil, or is left off the end, stays as
// it is. Every type becomes static, and each dynamic op its static twin. A function is copied
// for each set of shapes that it is called with, and what is no longer needed is erased. Every op
// within the module but main is then a new one.
//
// It is an error if the shapes break one of the model's own assertions or the rules of an op,
// or do not decide some other shape. The module is then as it was.
func Refine(module *ir.Operation, shapes ...[]int64) error {
	old, err := Main(module)
	if err != nil {
		return err
	}
	draft := module.Clone(nil)
	main, _ := Main(draft) // as above
	inputs, err := withShapes(main, shapes)
	if err != nil {
		return err
	}
	r := newRefiner(draft)
	r.active[main.Op()] = true
	if err := r.function(main.Op(), inputs, nil); err != nil {
		return err
	}
	if err := verify.Op(draft); err != nil {
		return err
	}
	sweep(draft, main.Op())
	if err := r.restoreNames(); err != nil {
		return err
	}
	old.Op().Region(0).Clear()
	old.Op().Region(0).TakeBlocks(main.Op().Region(0))
	restate(old.Op())
	old.Op().MoveBefore(main.Op())
	main.Op().Erase()
	module.Region(0).Clear()
	module.Region(0).TakeBlocks(draft.Region(0))
	if name := "jax.uses_shape_polymorphism"; module.Attribute(name) != nil {
		module.SetAttribute(name, attr.Bool(module.Context(), false))
	}
	return nil
}

// withShapes returns the types of main's arguments, with the shapes.
func withShapes(main fn.FuncOp, shapes [][]int64) ([]ir.Type, error) {
	inputs := bodyOf(main.Op()).ArgTypes()
	if len(shapes) > len(inputs) {
		return nil, main.Op().Errorf("expected a shape for each of at most %d arguments, found %d", len(inputs), len(shapes))
	}
	for i, t := range inputs {
		if i < len(shapes) && shapes[i] != nil {
			ok := !slices.ContainsFunc(shapes[i], func(size int64) bool { return size < 0 })
			if ok {
				inputs[i], ok = narrowed(t, types.TensorOf(types.F32(t.Context()), shapes[i]...))
			}
			if !ok {
				return nil, main.Op().Errorf("expected a shape for argument %d that fits %v, found %v; the arguments are %v", i, t, shapes[i], bodyOf(main.Op()).ArgTypes())
			}
		}
		if isDynamic(inputs[i]) {
			return nil, main.Op().Errorf("expected a shape for argument %d, which is a %v", i, t)
		}
	}
	return inputs, nil
}

// A refiner specializes the functions of one module.
type refiner struct {
	table    *symbol.Table
	rewriter *rewrite.Rewriter
	patterns map[string][]rewrite.Pattern // StableHLO's, by op

	dynamic map[*ir.Operation]bool // whether a function needs refining, once that is known
	active  map[*ir.Operation]bool // the functions that are being refined, or whose copies are
	copies  map[instance]*ir.Operation
	names   []original
}

// An instance is a function with the types of its arguments, and the values of some.
type instance struct {
	function *ir.Operation
	given    ir.Attribute
}

// An original is a copy of a function, and the name of that.
type original struct {
	copy *ir.Operation
	name string
}

// maxCopies limits the copies of functions, which nested calls can multiply.
const maxCopies = 1 << 18

func newRefiner(module *ir.Operation) *refiner {
	r := &refiner{
		table: symbol.NewTable(module), rewriter: rewrite.NewRewriter(ir.NewBuilder(module.Context())), patterns: make(map[string][]rewrite.Pattern),
		dynamic: make(map[*ir.Operation]bool), active: make(map[*ir.Operation]bool), copies: make(map[instance]*ir.Operation),
	}
	for _, p := range stablehlo.Dialect.CanonicalPatterns() {
		r.patterns[p.Op] = append(r.patterns[p.Op], p)
	}
	return r
}

// function refines f in place. Constants has the value of each argument, or nil.
func (r *refiner) function(f *ir.Operation, inputs []ir.Type, constants []*attr.Dense) error {
	r.bind(f, constants)
	if err := r.block(bodyOf(f), inputs); err != nil {
		return err
	}
	restate(f)
	return nil
}

// bind puts the constants that are not nil in place of the arguments of op's body.
func (r *refiner) bind(op *ir.Operation, constants []*attr.Dense) {
	for i, value := range constants {
		if value != nil {
			r.rewriter.AtStart(bodyOf(op))
			r.rewriter.SetLoc(op.Loc())
			bodyOf(op).Arg(i).ReplaceAllUses(stablehlo.Constant(r.rewriter.Builder, value))
		}
	}
}

// block refines the ops of b, whose arguments get the types unless those are nil.
func (r *refiner) block(b *ir.Block, arguments []ir.Type) error {
	if arguments != nil {
		if err := narrow(b.Parent(), b.Args(), arguments); err != nil {
			return err
		}
	}
	for _, op := range slices.Collect(b.Ops()) {
		if err := r.op(op); err != nil {
			return err
		}
	}
	return nil
}

// isDynamic reports whether f, or what it calls, has a dynamic type or asserts a shape.
func (r *refiner) isDynamic(f *ir.Operation) bool {
	if known, ok := r.dynamic[f]; ok {
		return known
	}
	r.dynamic[f] = false
	found := slices.ContainsFunc(bodyOf(f).ArgTypes(), isDynamic)
	for op := range f.Walk() {
		callee := r.callee(op)
		found = found || slices.ContainsFunc(op.ResultTypes(), isDynamic) || targetOf(op) == assertion || statics[kindName(op)] != nil ||
			callee != nil && r.isDynamic(callee)
	}
	r.dynamic[f] = found
	return found
}

// calleeProperty names the property with the function that op stands for, if it has one.
func calleeProperty(op *ir.Operation) string {
	switch op.Name() {
	case "func.call":
		return "callee"
	case "stablehlo.composite":
		return "decomposition"
	}
	return ""
}

func (r *refiner) callee(op *ir.Operation) *ir.Operation {
	if name := calleeProperty(op); name != "" {
		if f := r.table.Lookup(stored.String(op.Property(name))); isPlain(f) {
			return f
		}
	}
	return nil
}

// call makes op call a copy of f for its operands, if that tells anything new.
func (r *refiner) call(op, f *ir.Operation) error {
	constants, given := make([]*attr.Dense, op.NumOperands()), make([]ir.Attribute, op.NumOperands())
	for i, v := range op.Operands() {
		if constants[i], given[i] = sizesOf(v), attr.TypeOf(v.Type()); constants[i] != nil {
			given[i] = constants[i]
		}
	}
	computesSizes := op.NumResults() > 0 && !slices.Contains(constants, nil) && !slices.ContainsFunc(op.ResultTypes(), cannotBeSizes)
	if !computesSizes && !r.isDynamic(f) {
		return nil
	}
	key := instance{f, attr.ArrayOf(op.Context(), given...)}
	if r.active[f] {
		return op.Errorf("expected no function to call itself")
	}
	if r.copies[key] == nil {
		if len(r.copies) >= maxCopies {
			return op.Errorf("expected at most %d different calls", maxCopies)
		}
		twin := f.Clone(nil)
		name, _ := symbol.Name(f)
		symbol.SetVisibility(twin, symbol.Private)
		r.table.Insert(twin)
		r.copies[key], r.names, r.active[f] = twin, append(r.names, original{twin, name}), true
		if err := r.function(twin, op.OperandTypes(), constants); err != nil {
			return err
		}
		r.active[f] = false
	}
	twin := r.copies[key]
	name, _ := symbol.Name(twin)
	op.SetProperty(calleeProperty(op), attr.SymbolRefOf(op.Context(), name))
	returned := bodyOf(twin).Last().Operands()
	for i, v := range returned {
		if value := sizesOf(v); value != nil {
			op.Result(i).ReplaceAllUses(stablehlo.Constant(r.before(op), value))
		}
	}
	return narrow(op, op.Results(), ir.TypesOf(returned))
}

// restoreNames gives the first copy of each function that is gone its name.
func (r *refiner) restoreNames() error {
	table, names, taken := symbol.NewTable(r.table.Op()), make(map[*ir.Operation]string), make(map[string]bool)
	for _, o := range r.names {
		if !o.copy.Erased() && table.Lookup(o.name) == nil && !taken[o.name] {
			names[o.copy], taken[o.name] = o.name, true
		}
	}
	return table.RenameAll(names)
}

func (r *refiner) before(op *ir.Operation) *ir.Builder {
	r.rewriter.Before(op)
	r.rewriter.SetLoc(op.Loc())
	return r.rewriter.Builder
}

// maxSizes is how many numbers a shape or a padding can have.
const maxSizes = 2 << 10

// cannotBeSizes reports whether no shape is worked out from values of the type.
func cannotBeSizes(t ir.Type) bool {
	tensor, ok := t.(*types.Tensor)
	if !ok || tensor.Rank() > 2 {
		return true
	}
	n, static := types.NumElements(tensor)
	switch tensor.Element().(type) {
	case *types.Integer, *types.IndexType:
		return !static || n > maxSizes
	}
	return true
}

// sizesOf returns the value of v, if that is a constant that might be sizes.
func sizesOf(v *ir.Value) *attr.Dense {
	if cannotBeSizes(v.Type()) {
		return nil
	}
	return stored.As[*attr.Dense](define.ConstantOf(v))
}

// assertion is the target of the custom call by which JAX checks what it assumed of the shapes.
const assertion = "shape_assertion"

func targetOf(op *ir.Operation) string {
	if op.Name() != "stablehlo.custom_call" {
		return ""
	}
	return stored.String(op.Property("call_target_name"))
}

// checkAssertion erases an assertion that holds. The message of one that fails has {0} and
// so on for its other operands.
func checkAssertion(op *ir.Operation) error {
	if op.NumOperands() == 0 || op.HasUses() || sizesOf(op.Operand(0)) == nil {
		return op.Errorf("expected the shapes to decide whether the assertion holds")
	}
	if !slices.Contains(stored.Numbers[int64](sizesOf(op.Operand(0))), 0) {
		op.Erase()
		return nil
	}
	var pairs []string
	for i, v := range op.Operands()[1:] {
		if numbers := stored.Numbers[int64](stored.Of(sizesOf(v))); len(numbers) == 1 {
			pairs = append(pairs, fmt.Sprintf("{%d}", i), fmt.Sprint(numbers[0]))
		}
	}
	return op.Errorf("the model refuses the shapes: %s", strings.NewReplacer(pairs...).Replace(stored.String(op.Attribute("error_message"))))
}
