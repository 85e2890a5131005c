package lower

import (
	"context"
	"flag"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/lower/internal/tollvm"
	"github.com/gomlir/gomlir/pass"
)

// Passes returns the pass lower-to-llvm, which calls [ToLLVM], and one for each of its steps.
func Passes() []pass.Pass {
	return []pass.Pass{
		llvmPass("lower-to-llvm", "lower all the standard dialects to llvm, or fail", ToLLVM),

		stepPass("decompose-linalg", "make generic ops of linalg.pack, unpack and softmax", decomposeLinalg),
		stepPass("convert-elementwise-to-linalg", "make generic ops of arith, math and complex on tensors", elementwiseToLinalg),
		bufferizePass(),
		stepPass("convert-linalg-to-loops", "make loops of scf of linalg's ops on buffers", linalgToLoops),
		affinePass(),
		stepPass("scf-forall-to-for", "make a nest of scf.for of each scf.forall", forallToFor),
		stepPass("convert-bufferization-to-memref", "make memref ops of bufferization.clone and dealloc", lowerBufferOps),
		stepPass("expand-realloc", "make an allocation and a copy of memref.realloc", expandRealloc),
		stepPass("memref-expand", "make loops of strided copies, and of atomic updates that LLVM lacks", expandMemRefs),
		stepPass("lower-vector-mask", "put the mask of each vector.mask into the op within it", unmask),
		stepPass("lower-vector-multi-reduction", "make one-dimensional ops of vector.multi_reduction", lowerMultiReductions),
		stepPass("convert-complex-to-standard", "compute with the parts of complex numbers", expandComplex),
		stepPass("math-expand-ops", "make simpler ops of integer powers, clamps and tests of floats", expandMath),
		stepPass("arith-expand", "make simpler ops of rounded divisions, and of floats that LLVM lacks", expandArith),
		stepPass("convert-scf-to-cf", "make blocks and branches of scf", flatten),

		dialectPass("convert-arith-to-llvm", "arith"),
		dialectPass("convert-cf-to-llvm", "cf"),
		dialectPass("convert-complex-to-llvm", "complex"),
		dialectPass("convert-func-to-llvm", "func"),
		dialectPass("convert-index-to-llvm", "index"),
		dialectPass("convert-math-to-llvm", "math"),
		dialectPass("finalize-memref-to-llvm", "memref"),
		dialectPass("convert-ub-to-llvm", "ub"),
		dialectPass("convert-vector-to-llvm", "vector"),
		llvmPass("convert-to-llvm", "do all that the passes for one dialect do, and leave other ops", partly(llvmDialects...)),
	}
}

func stepPass(name, summary string, build func() step) pass.Pass {
	return pass.Pass{Name: name, Summary: summary, Run: func(ctx context.Context, op *ir.Operation) error {
		return build().conversion().Partial(ctx, op)
	}}
}

type lowerFunc func(context.Context, *ir.Operation, ...Option) error

func dialectPass(name, dialect string) pass.Pass {
	return llvmPass(name, "make llvm of "+dialect+", with casts at its edges", partly(dialect))
}

func partly(dialects ...string) lowerFunc {
	return func(ctx context.Context, module *ir.Operation, options ...Option) error {
		l, err := newLowering(module, options)
		if err != nil {
			return err
		}
		if err := toLLVM(l, dialects...).Partial(ctx, module); err != nil {
			return err
		}
		tollvm.Sweep(module)
		return nil
	}
}

// llvmPass returns a pass that is for modules, since it may declare functions.
func llvmPass(name, summary string, lower lowerFunc) pass.Pass {
	return pass.Pass{
		Name: name, Summary: summary, On: "builtin.module",
		Run: func(ctx context.Context, module *ir.Operation) error { return lower(ctx, module) },
		Options: func(flags *flag.FlagSet) pass.Func {
			bits := flags.Int("index-bitwidth", 0, "the width of an index; 0 means that of the data layout, or else 64")
			return func(ctx context.Context, module *ir.Operation) error {
				if *bits == 0 {
					return lower(ctx, module)
				}
				return lower(ctx, module, IndexBits(*bits))
			}
		},
	}
}
