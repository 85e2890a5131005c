package lower

import (
	"context"
	"math"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/lower/internal/loops"
	"github.com/gomlir/gomlir/lower/internal/tollvm"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/types"
)

// An Option changes how [ToLLVM] works.
type Option func(*settings)

type settings struct{ indexBits, vectorBits int }

// IndexBits sets the width of an index, and so of the size that malloc is given: 32 for a target
// whose pointers have 32 bits. By default it is what the module's data layout says, or else 64.
func IndexBits(n int) Option { return func(s *settings) { s.indexBits = n } }

// Optimize makes the code quicker, for a target that optimises little by itself and whose vectors
// have so many bits. Variables leave memory, what does not change leaves its loop, and loops take
// several turns at once on vectors. No result changes: sums of floats keep their order.
func Optimize(vectorBits int) Option { return func(s *settings) { s.vectorBits = vectorBits } }

// ToLLVM lowers all that is within module, which must be valid, to the llvm dialect.
//
// The error is that of ctx, or an [*ir.Diagnostic] at the first op that could not be lowered.
// The module is then partly lowered, and of no further use.
func ToLLVM(ctx context.Context, module *ir.Operation, options ...Option) error {
	l, err := newLowering(module, options)
	if err != nil {
		return err
	}
	s := settingsOf(module, options)
	if s.vectorBits > 0 {
		if err := pass.Run(ctx, module, []pass.Pass{pass.Canonicalize()}, pass.SkipVerify()); err != nil {
			return err
		}
	}
	if err := ToBuffers(ctx, module); err != nil {
		return err
	}
	scopeAllocas(module)
	if err := together(expansions()...).Partial(ctx, module); err != nil {
		return err
	}
	if err := optimize(ctx, module, s); err != nil {
		return err
	}
	branches := flatten().conversion()
	branches.Types, branches.Patterns = l.Types(), append(branches.Patterns, l.Splitting()...)
	if err := branches.Partial(ctx, module); err != nil {
		return err
	}
	all := toLLVM(l, llvmDialects...)
	all.Target["llvm"], all.Target["builtin.module"] = convert.Legal, convert.Legal
	if err := all.Full(ctx, module); err != nil {
		return err
	}
	tollvm.Sweep(module)
	return nil
}

func optimize(ctx context.Context, module *ir.Operation, s settings) error {
	if s.vectorBits <= 0 {
		return nil
	}
	if err := pass.Run(ctx, module, []pass.Pass{pass.Mem2Reg(), pass.LICM(), pass.CSE()}, pass.SkipVerify()); err != nil {
		return err
	}
	loops.Optimize(module, s.vectorBits)
	return nil
}

// expansions returns the steps of the second stage.
func expansions() []step {
	return []step{
		decomposeLinalg(), linalgToLoops(), lowerAffine(), forallToFor(), lowerBufferOps(), expandRealloc(), expandMemRefs(),
		unmask(), expandVectors(), expandComplex(), expandMath(), expandArith(),
	}
}

// llvmDialects are those that the last stage takes.
var llvmDialects = []string{"arith", "cf", "complex", "func", "index", "math", "memref", "ub", "vector"}

// toLLVM returns the conversion of some dialects. With each go the expansions of its rarer ops,
// and the lowering of the loops that those need.
func toLLVM(l *tollvm.Lowering, dialects ...string) convert.Conversion {
	needs := map[string][]step{
		"arith": {expandArith()}, "index": {expandArith()}, "math": {expandMath()}, "complex": {expandComplex()},
		"memref": {expandRealloc(), expandMemRefs()}, "vector": {unmask(), expandVectors()},
	}
	c := convert.Conversion{Target: convert.Target{}, Types: l.Types()}
	for _, dialect := range dialects {
		for _, s := range needs[dialect] {
			c.Patterns = append(c.Patterns, s.guarded()...)
		}
		c.Patterns = append(c.Patterns, l.Patterns(dialect)...)
	}
	if slices.Contains(dialects, "cf") && slices.Contains(dialects, "memref") {
		c.Patterns = append(c.Patterns, flatten().patterns...)
	}
	return c
}

func settingsOf(module *ir.Operation, options []Option) settings {
	s := settings{indexBits: 64}
	for op := range module.Walk() {
		if op == module {
			continue // a layout holds for what lies within
		}
		if bits, ok := datalayout.Lookup(op, types.Index(op.Context())).(*attr.Integer); ok {
			s.indexBits = int(min(max(bits.Int64(), 0), math.MaxInt32))
		}
		break
	}
	for _, option := range options {
		option(&s)
	}
	return s
}

func newLowering(module *ir.Operation, options []Option) (*tollvm.Lowering, error) {
	s := settingsOf(module, options)
	if s.indexBits < 8 || s.indexBits > 128 {
		return nil, ir.Errorf(module.Loc(), "expected an index to have from 8 to 128 bits, found %d", s.indexBits)
	}
	return tollvm.New(module.Context(), s.indexBits), nil
}
