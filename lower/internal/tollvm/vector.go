package tollvm

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func (l *Lowering) vectorPatterns() []convert.Pattern {
	return append(l.twins("vector", map[string]string{"fma": "intr.fmuladd"}),
		on(l, l.extract), on(l, l.insert), on(l, l.reduction), on(l, l.print), on(l, l.typeCast),
		on(l, func(vector.BitCastOp) bool { return l.byRows(l.bitcast) }),
		on(l, func(vector.StepOp) bool { return l.replace(l.step(l.resultType())) }),
		on(l, func(vector.VscaleOp) bool { return l.replace(llvm.IntrVscale(l.b, l.index)) }),
		on(l, func(op vector.CreateMaskOp) bool { return l.mask(l.amounts(op.Operands())) }),
		on(l, func(op vector.ConstantMaskOp) bool {
			sizes := l.mixed(op.MaskDimSizes(), nil)
			if last := &sizes[len(sizes)-1]; vectorType(op.Result()).IsScalable() && !last.is(0) {
				*last = known(math.MaxInt32) // all of it, however long
			}
			return l.mask(sizes)
		}),
		on(l, func(op vector.FromElementsOp) bool {
			var rows []*ir.Value
			for elements := range slices.Chunk(l.r.Operands(op.Op()), int(lanes(vectorType(op.Dest())))) {
				rows = append(rows, l.rowOf(rowType(l.resultType()), elements))
			}
			return l.replaceRows(rows)
		}),
		on(l, func(op vector.ToElementsOp) bool {
			var elements []*ir.Value
			for _, row := range l.rows(op.Source()) {
				for i := range lanes(vectorType(row)) {
					elements = append(elements, l.lane(row, i))
				}
			}
			return l.replace(elements...)
		}),
		on(l, func(op vector.ScalableExtractOp) bool {
			return l.replace(llvm.IntrVectorExtract(l.b, l.resultType(), l.r.Value(op.Source()), op.Pos()))
		}),
		on(l, func(op vector.ScalableInsertOp) bool {
			return l.replace(llvm.IntrVectorInsert(l.b, l.r.Value(op.Dest()), l.r.Value(op.ValueToStore()), op.Pos()))
		}),
	)
}

func vectorType(v *ir.Value) *types.Vector { return v.Type().(*types.Vector) }

// step returns a row with the shape of like that holds the indices 0, 1, 2 and so on.
func (l *Lowering) step(like ir.Type) *ir.Value {
	t := types.WithElement(like, l.index).(*types.Vector)
	if t.IsScalable() {
		return llvm.IntrStepVector(l.b, t)
	}
	elements := make([]ir.Attribute, lanes(t))
	for i := range elements {
		elements[i] = attr.IntegerOf(l.index, int64(i))
	}
	return llvm.MlirConstant(l.b, t, attr.DenseOfAttributes(t, elements...))
}

// mask lowers an op whose result is true in a box with the sizes.
func (l *Lowering) mask(sizes []amount) bool {
	t, row := vectorType(l.op.Result(0)), rowType(l.resultType())
	var some *ir.Value
	if last := sizes[len(sizes)-1]; last.value != nil || t.IsScalable() {
		some = llvm.ICmp(l.b, llvm.ICmpSlt, l.step(row), l.splat(row, l.value(last)))
	} else {
		truths := make([]ir.Attribute, lanes(t))
		for i := range truths {
			truths[i] = attr.Bool(l.ctx, int64(i) < last.n)
		}
		some = llvm.MlirConstant(l.b, row, attr.DenseOfAttributes(row.(*types.Vector), truths...))
	}
	none := l.constant(row, 0)
	rows := slices.Repeat([]*ir.Value{some}, numRows(t))
	for n := range rows {
		for dim, i := range positionOf(int64(n), outerShape(t)) {
			if size := sizes[dim]; size.value != nil {
				rows[n] = llvm.Select(l.b, l.compare(llvm.ICmpSlt, known(i), size), rows[n], none)
			} else if i >= size.n {
				rows[n] = none
			}
		}
	}
	return l.replaceRows(rows)
}

// position returns the indices of an op that takes part of a vector of type t: those that
// choose among its arrays, and the one within a row, which is nil unless part is a scalar. It
// returns false if one is known to be out of bounds, which makes poison.
func (l *Lowering) position(t *types.Vector, part ir.Type, static []int64, dynamic []*ir.Value) (outer []amount, lane *ir.Value, ok bool) {
	outer = l.mixed(static, dynamic)
	for dim, i := range outer {
		if i.value == nil && (i.n < 0 || i.n >= t.Dim(dim) && !t.IsScalableDim(dim)) {
			return nil, nil, false
		}
	}
	if _, whole := part.(*types.Vector); whole && len(outer) < max(t.Rank(), 1) {
		return outer, nil, true
	}
	if t.Rank() == 0 {
		return nil, l.value(known(0)), true
	}
	return outer[:len(outer)-1], l.value(outer[len(outer)-1]), true
}

// choose returns the member of nested arrays at indices that need not be known.
func (l *Lowering) choose(v *ir.Value, indices []amount) *ir.Value {
	for _, i := range indices {
		if i.value == nil {
			v = l.member(v, i.n)
			continue
		}
		for n, member := range l.members(v, int(v.Type().(*llvm.ArrayType).NumElements())) {
			if n == 0 {
				v = member
			} else {
				v = llvm.Select(l.b, l.compare(llvm.ICmpEq, i, known(int64(n))), member, v)
			}
		}
	}
	return v
}

// update returns nested arrays in which the member at the indices is what change makes of it.
func (l *Lowering) update(v *ir.Value, indices []amount, change func(old *ir.Value) *ir.Value) *ir.Value {
	if len(indices) == 0 {
		return change(v)
	}
	i, changed := indices[0], l.update(l.choose(v, indices[:1]), indices[1:], change)
	if i.value == nil {
		return llvm.InsertValue(l.b, v, changed, []int64{i.n})
	}
	members := l.members(v, int(v.Type().(*llvm.ArrayType).NumElements()))
	for n, member := range members {
		members[n] = llvm.Select(l.b, l.compare(llvm.ICmpEq, i, known(int64(n))), changed, member)
	}
	return l.aggregate(v.Type(), members...)
}

// addressable returns a row whose elements LLVM can reach by an index that is not constant.
// It does that through memory, and gets it wrong for integers that do not fill bytes.
func (l *Lowering) addressable(row, index *ir.Value) *ir.Value {
	_, integers := vectorType(row).Element().(*types.Integer)
	if !integers || packs(row.Type()) || amountOf(index).value == nil {
		return row
	}
	return l.resize(types.WithElement(row.Type(), l.integer(int(ceilPowerOf2(int64(max(widthOf(row.Type()), 8)))))), row, false)
}

func (l *Lowering) extract(op vector.ExtractOp) bool {
	outer, lane, ok := l.position(vectorType(op.Source()), op.Result().Type(), op.StaticPosition(), op.DynamicPosition())
	if !ok {
		return l.replace(llvm.MlirPoison(l.b, l.resultType()))
	}
	v := l.choose(l.r.Value(op.Source()), outer)
	if lane != nil {
		v = l.resize(vectorType(v).Element(), llvm.ExtractElement(l.b, l.addressable(v, lane), lane), false)
		if _, ok := op.Result().Type().(*types.Vector); ok {
			v = l.splat(l.resultType(), v)
		}
	}
	return l.replace(v)
}

func (l *Lowering) insert(op vector.InsertOp) bool {
	outer, lane, ok := l.position(vectorType(op.Dest()), op.ValueToStore().Type(), op.StaticPosition(), op.DynamicPosition())
	if !ok {
		return l.replace(llvm.MlirPoison(l.b, l.resultType()))
	}
	part := l.r.Value(op.ValueToStore())
	return l.replace(l.update(l.r.Value(op.Dest()), outer, func(old *ir.Value) *ir.Value {
		if lane == nil {
			return part
		}
		if _, ok := part.Type().(*types.Vector); ok {
			part = l.lane(part, 0)
		}
		row := l.addressable(old, lane)
		return l.resize(old.Type(), llvm.InsertElement(l.b, row, l.resize(vectorType(row).Element(), part, false), lane), false)
	}))
}

func (l *Lowering) reduction(op vector.ReductionOp) bool {
	if !l.canCompute(op.Op()) {
		return false
	}
	t, row, acc := l.resultType(), l.r.Value(op.Vector()), l.r.Value(op.Acc())
	create := func(name string, operands ...*ir.Value) *ir.Value {
		return l.flagged(l.b.Create(l.ctx.OpName("llvm."+name), ir.Parts{Operands: operands, Results: []ir.Type{t}}).Result(0))
	}
	if _, float := t.(*types.Float); float && (op.Kind() == vector.CombiningAdd || op.Kind() == vector.CombiningMul) {
		name, neutral := "fadd", math.Copysign(0, -1)
		if op.Kind() == vector.CombiningMul {
			name, neutral = "fmul", 1
		}
		if acc == nil {
			acc = l.uniform(t, attr.FloatOf(t, neutral))
		}
		return l.replace(create("intr.vector.reduce."+name, acc, row))
	}
	names := map[vector.CombiningKind]struct{ reduce, combine string }{
		vector.CombiningAdd: {"add", "add"}, vector.CombiningMul: {"mul", "mul"},
		vector.CombiningAnd: {"and", "and"}, vector.CombiningOr: {"or", "or"}, vector.CombiningXor: {"xor", "xor"},
		vector.CombiningMinsi: {"smin", "intr.smin"}, vector.CombiningMaxsi: {"smax", "intr.smax"},
		vector.CombiningMinui: {"umin", "intr.umin"}, vector.CombiningMaxui: {"umax", "intr.umax"},
		vector.CombiningMinnumf: {"fmin", "intr.minnum"}, vector.CombiningMaxnumf: {"fmax", "intr.maxnum"},
		vector.CombiningMinimumf: {"fminimum", "intr.minimum"}, vector.CombiningMaximumf: {"fmaximum", "intr.maximum"},
	}[op.Kind()]
	v := create("intr.vector.reduce."+names.reduce, row)
	if acc != nil {
		v = create(names.combine, acc, v)
	}
	return l.replace(v)
}

func (l *Lowering) typeCast(op vector.TypeCastOp) bool {
	to := l.r.Type(types.ElementOf(op.Result().Type()))
	row := rowType(to).(*types.Vector)
	if !packs(row) || to != ir.Type(row) && lanes(row) != ceilPowerOf2(lanes(row)) {
		return l.r.Decline("%v has gaps in memory that the array of its elements lacks", types.ElementOf(op.Result().Type()))
	}
	w := l.viewOf(op.Memref())
	return l.replaceView(view{allocated: w.allocated, aligned: l.start(op.Memref(), w)})
}

// print calls MLIR's runtime for a scalar, a string or punctuation.
func (l *Lowering) print(op vector.PrintOp) bool {
	if op.Source() != nil && !l.printScalar(op.Source()) {
		return false
	}
	if text, ok := op.StringLiteral(); ok {
		l.callRuntime("printString", nil, l.text(text))
	} else if op.Punctuation() != vector.PrintPunctuationNoPunctuation {
		l.callRuntime(map[vector.PrintPunctuation]string{
			vector.PrintPunctuationNewLine: "printNewline", vector.PrintPunctuationComma: "printComma",
			vector.PrintPunctuationOpen: "printOpen", vector.PrintPunctuationClose: "printClose",
		}[op.Punctuation()], nil)
	}
	return l.replace()
}

func (l *Lowering) printScalar(source *ir.Value) bool {
	v, i64 := l.r.Value(source), types.I64(l.ctx)
	integer, isInteger := source.Type().(*types.Integer)
	_, isIndex := source.Type().(*types.IndexType)
	_, isFloat := v.Type().(*types.Float)
	switch width := widthOf(v.Type()); {
	case width > 64 || !isInteger && !isIndex && !isFloat:
		return l.r.Decline("MLIR's runtime cannot print %v", source.Type())
	case isFloat && width == 64:
		l.callRuntime("printF64", nil, v)
	case isFloat && width == 32:
		l.callRuntime("printF32", nil, v)
	case isFloat:
		l.callRuntime("printF32", nil, llvm.FPExt(l.b, types.F32(l.ctx), v))
	case isIndex || integer.Signedness() == types.Unsigned:
		l.callRuntime("printU64", nil, l.resize(i64, v, false))
	default:
		l.callRuntime("printI64", nil, l.resize(i64, v, width > 1))
	}
	return true
}
