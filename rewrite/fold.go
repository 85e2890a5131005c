package rewrite

import (
	"reflect"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// A folder folds one kind of op, by its declaration and by its traits.
type folder struct {
	own                     func(*ir.Operation) []define.Folded
	constant                func(*ir.Builder, ir.Attribute, ir.Type) *ir.Value
	commutative, idempotent bool

	last spare
}

func folderOf(op *ir.Operation) folder {
	declaration := define.OpDeclarationOf(op)
	if declaration == nil || op.Has(ir.ConstantLike) {
		return folder{}
	}
	return folder{
		own:         declaration.Fold,
		constant:    define.DeclarationOf(op.Context(), op.OpName().Dialect()).Constant,
		commutative: Commutes(op),
		idempotent:  declaration.Has(define.Idempotent),
	}
}

// Fold replaces op with what its declaration folds it to, and reports whether there is any such.
func (r *Rewriter) Fold(op *ir.Operation) bool {
	f := folderOf(op)
	return f.own != nil && !nearUnknown(op) && f.replace(r, op, f.own(op))
}

// Commutes reports whether op's operands may be put in any order. It is so of an op
// with the trait [ir.Commutative], unless that declares more than two, of which one
// is then something else, such as a mask.
func Commutes(op *ir.Operation) bool {
	declaration := define.OpDeclarationOf(op)
	return op.Has(ir.Commutative) && (declaration == nil || len(declaration.Operands) <= 2)
}

func (f *folder) fold(r *Rewriter, op *ir.Operation) bool {
	if f.own != nil {
		if results := f.own(op); results != nil && f.replace(r, op, results) {
			return true
		}
	}
	return f.commutative && moveConstantsLast(r, op) || f.idempotent && f.replace(r, op, define.FoldTo(repeated(op)))
}

// replace fails if a constant cannot be made, if a value is not of its result's very
// type, or if op, in a cycle, folds to itself.
func (f *folder) replace(r *Rewriter, op *ir.Operation, results []define.Folded) bool {
	if results == nil || slices.ContainsFunc(results, func(v define.Folded) bool { return v.Value != nil && v.Value.DefiningOp() == op }) {
		return false
	}
	if len(results) == 1 && results[0].Value == nil && f.last.reuse(op, results[0].Constant) {
		r.replaceFolded(op, []*ir.Value{f.last.op.Result(0)})
		return true
	}
	r.at(op)
	before, values := op.Prev(), make([]*ir.Value, 0, 2)
	for i, result := range results {
		v := result.Value
		if v == nil && f.constant != nil {
			v = f.constant(r.Builder, result.Constant, op.Result(i).Type())
			f.last = spareOf(v, result.Constant)
		}
		if v == nil || v.Type() != op.Result(i).Type() {
			for op.Prev() != before {
				op.Prev().Erase()
			}
			return false
		}
		values = append(values, v)
	}
	r.replaceFolded(op, values)
	return true
}

// A spare is a constant that a fold has made. In a chain of folds each uses up the constant
// of the one before, and changing that op is quicker than erasing it and creating another.
type spare struct {
	op          *ir.Operation
	value       ir.Attribute
	declaration *define.Op
}

// spareOf returns the zero spare unless v, which may be nil, comes from an op that holds just the value.
func spareOf(v *ir.Value, value ir.Attribute) spare {
	if v == nil || v.DefiningOp() == nil || !isPlainConstant(v.DefiningOp()) {
		return spare{}
	}
	op := v.DefiningOp()
	declaration := define.OpDeclarationOf(op)
	if declaration == nil || len(declaration.Properties) != 1 || op.PropertyAt(0) != value || op.NumAttributes() > 0 {
		return spare{}
	}
	return spare{op, value, declaration}
}

// reuse gives s a value of the same kind, and puts it before user, if that is all that uses it and
// its own rules allow the value.
func (s *spare) reuse(user *ir.Operation, value ir.Attribute) bool {
	if s.op == nil || s.op.Erased() || user.NumOperands() == 0 || reflect.TypeOf(value) != reflect.TypeOf(s.value) {
		return false
	}
	v, property := s.op.Result(0), &s.declaration.Properties[0]
	typed, ok := value.(attr.Typed)
	if !ok || user.Operand(0) != v || !v.HasOneUse() || v.Type() != user.Result(0).Type() || v.Type() != typed.Type() || !property.Is.Holds(value) {
		return false
	}
	if s.op.SetProperty(property.Name, value); s.declaration.Verify != nil && s.declaration.Verify(s.op) != nil {
		s.op.SetProperty(property.Name, s.value)
		return false
	}
	if s.value = value; s.op.Next() != user {
		s.op.MoveBefore(user)
	}
	s.op.SetLoc(user.Loc())
	return true
}

// replaceFolded is [Rewriter.Replace], with a short way for an op whose operands are one or two
// constants: all that can follow for those is that they are dead, and no pattern holds them.
func (r *Rewriter) replaceFolded(op *ir.Operation, values []*ir.Value) {
	var sources [2]*ir.Operation
	short := op.NumOperands() <= len(sources) && op.NumRegions() == 0 && len(values) == 1 && r.work != nil && !r.eager
	for i := 0; short && i < op.NumOperands(); i++ {
		sources[i] = op.Operand(i).DefiningOp()
		short = sources[i] != nil && isPlainConstant(sources[i]) && sources[i].Block() == op.Block()
	}
	if !short || op.Next() == nil || op.Next().Next() == nil { // its block may be left empty
		r.Replace(op, values...)
		return
	}
	r.ReplaceUses(op.Result(0), values[0])
	op.Erase()
	for _, source := range sources {
		if source != nil && !source.Erased() && !source.HasUses() {
			source.Erase()
		}
	}
}

func isPlainConstant(op *ir.Operation) bool {
	return op.Has(ir.ConstantLike) && op.NumResults() == 1 && op.NumRegions() == 0 && !op.HasUnknownProperties()
}

// repeated returns the operand that an idempotent op gives back, or nil.
func repeated(op *ir.Operation) *ir.Value {
	switch op.NumOperands() {
	case 1:
		if inner := op.Operand(0).DefiningOp(); inner != nil && inner.OpName() == op.OpName() {
			return op.Operand(0)
		}
	case 2:
		if op.Operand(0) == op.Operand(1) {
			return op.Operand(0)
		}
	}
	return nil
}

// moveConstantsLast orders the operands of a commutative op, so that folds and
// patterns need look for a constant only on the right.
func moveConstantsLast(r *Rewriter, op *ir.Operation) bool {
	rank := func(v *ir.Value) int {
		if source := v.DefiningOp(); source != nil && source.Has(ir.ConstantLike) {
			return 1
		}
		return 0
	}
	for i := 1; i < op.NumOperands(); i++ {
		if rank(op.Operand(i-1)) > rank(op.Operand(i)) {
			before, after := op.Operands(), op.Operands()
			slices.SortStableFunc(after, func(a, b *ir.Value) int { return rank(a) - rank(b) })
			op.SetOperands(after...)
			sameTypes := slices.EqualFunc(before, after, func(a, b *ir.Value) bool { return a.Type() == b.Type() })
			if !sameTypes && (op.Definition().Verify(op) != nil || op.Definition().VerifyRegions(op) != nil) {
				op.SetOperands(before...) // its result takes its type from one of them
				return false
			}
			r.work.add(op)
			return true
		}
	}
	return false
}

// A constantPool keeps one op for each constant of a region that is isolated from
// above, at the start of its entry block.
type constantPool struct {
	entry *ir.Block
	known map[constant]*ir.Operation
	last  *ir.Operation // of those at the start
}

type constant struct {
	kind  *ir.OpName
	value ir.Attribute
	typ   ir.Type
}

// take adds op to the pool if it is a constant. It returns false if it has
// replaced op with an equal one.
func (p *constantPool) take(op *ir.Operation) bool {
	if !op.Has(ir.ConstantLike) || op.NumResults() != 1 || op.HasUnknownProperties() {
		return true
	}
	c := constant{op.OpName(), op.Property("value"), op.Result(0).Type()}
	if c.value == nil {
		if c.value = define.ConstantOf(op.Result(0)); c.value == nil {
			return true
		}
	}
	if equal := p.known[c]; equal != nil {
		op.ReplaceAllUses(equal.Result(0))
		op.Erase()
		equal.SetLoc(ir.Location{}) // it now stands for several places
		return false
	}
	if p.known == nil {
		p.known = make(map[constant]*ir.Operation)
	}
	p.known[c] = op
	if op.Block() == p.entry && op.Prev() == p.last {
		p.last = op
		return true
	}
	p.entry.Prepend(op)
	op.SetLoc(ir.Location{}) // or a debugger would seem to jump back
	if p.last == nil {
		p.last = op
	}
	return true
}
