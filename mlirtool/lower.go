package mlirtool

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

const (
	fromTensors = "convert-elementwise-to-linalg,convert-tensor-to-linalg,one-shot-bufferize{bufferize-function-boundaries}"
	fromMemRefs = "convert-bufferization-to-memref,convert-linalg-to-loops,func.func(lower-vector-multi-reduction)," +
		"convert-vector-to-scf,scf-forall-to-for,expand-realloc,memref-expand,lower-affine,expand-strided-metadata,lower-affine," +
		"convert-scf-to-cf,convert-complex-to-standard,convert-math-to-funcs,arith-expand,convert-vector-to-llvm," +
		"convert-math-to-llvm,convert-math-to-libm,convert-vector-to-llvm,convert-arith-to-llvm,convert-to-llvm,reconcile-unrealized-casts"
)

// lowering returns the pipeline that takes module to the llvm dialect, and then runs more.
func lowering(module *ir.Operation, more ...string) string {
	passes := []string{"func.func(lower-vector-mask)"}
	if hasTensors(module) {
		passes = append(passes, fromTensors)
	}
	return "builtin.module(" + strings.Join(slices.Concat(passes, []string{fromMemRefs}, more), ",") + ")"
}

func hasTensors(module *ir.Operation) bool {
	for op := range module.Walk() {
		values := op.Results()
		for _, r := range op.Regions() {
			for b := range r.Blocks() {
				values = append(values, b.Args()...)
			}
		}
		for _, v := range values {
			switch v.Type().(type) {
			case *types.Tensor, *types.UnrankedTensor:
				return true
			}
		}
	}
	return false
}

// Lower returns module in the llvm dialect, as [Tools.LLVMIR], [Tools.Object] and
// [Tools.Run] first make it. It takes func, arith, index, math, complex, ub, cf, scf,
// affine, memref, vector, tensor, bufferization and linalg. Tensors become memrefs, in
// the types of functions too, and those are never freed.
//
// It is an error if an op is left that has no form in LLVM IR. Bring other dialects
// down to these with [Tools.Opt].
func (t Tools) Lower(ctx context.Context, module *ir.Operation) (*ir.Operation, error) {
	lowered, err := t.Opt(ctx, module, lowering(module))
	if err != nil {
		return nil, err
	}
	if err := checkLowered(lowered); err != nil {
		return nil, err
	}
	return lowered, nil
}

// checkLowered reports the first op that mlir-translate does not take. A cast is left
// only on account of another op, so it is blamed last.
func checkLowered(module *ir.Operation) (err error) {
	translated := []string{"llvm", "acc", "amx", "arm_neon", "arm_sme", "arm_sve", "gpu", "nvvm", "omp", "ptr", "rocdl", "vcix", "x86vector", "xevm"}
	for op := range module.Walk() {
		switch {
		case op.Name() == "builtin.module" || slices.Contains(translated, op.OpName().Dialect()):
		case op.Name() != "builtin.unrealized_conversion_cast":
			return op.Errorf("found no way to lower this op to the llvm dialect")
		case err == nil:
			err = op.Errorf("found no way to lower a value of type %v to %v", op.OperandTypes(), op.ResultTypes())
		}
	}
	return err
}

// LLVMIR returns module as the text of LLVM IR, for a target of 64 bits.
func (t Tools) LLVMIR(ctx context.Context, module *ir.Operation) (string, error) {
	_, text, err := t.translate(ctx, module)
	return text, err
}

// translate returns module in the llvm dialect, after more passes, and as LLVM IR.
func (t Tools) translate(ctx context.Context, module *ir.Operation, more ...string) (lowered, text string, err error) {
	if lowered, err = t.opt(ctx, module, lowering(module, more...)); err != nil {
		return "", "", err
	}
	text, err = t.output(ctx, call{"mlir-translate", []string{"--mlir-to-llvmir", "--allow-unregistered-dialect", terse}, lowered, module})
	return lowered, text, err
}

// Object returns module as an object file of position-independent code. The target
// is a triple such as "aarch64-linux-gnu", or "" for this machine.
//
// An index has 64 bits on every target, as folding and MLIR's runner utilities take it
// to have: in C it is an int64_t. Malloc is given the target's own size_t.
func (t Tools) Object(ctx context.Context, module *ir.Operation, target string) ([]byte, error) {
	layout, err := t.dataLayout(ctx, module, target)
	if err != nil {
		return nil, err
	}
	_, text, err := t.translate(ctx, module, "set-llvm-module-datalayout{data-layout="+layout+"}")
	if err != nil {
		return nil, err
	}
	if m := regexp.MustCompile(`(?:^|-)p0?:(\d+)`).FindStringSubmatch(layout); m != nil {
		if bits, _ := strconv.Atoi(m[1]); bits < 64 { // the pattern allows only digits
			text = narrowMalloc(text, bits)
		}
	}
	object, err := t.output(ctx, call{"llc", []string{"--filetype=obj", "--relocation-model=pic", "--mtriple=" + target}, text, module})
	return []byte(object), err
}

// dataLayout returns LLVM's description of a target, which llc gives an empty module.
func (t Tools) dataLayout(ctx context.Context, module *ir.Operation, target string) (string, error) {
	text, err := t.output(ctx, call{"llc", []string{"--stop-after=pre-isel-intrinsic-lowering", "--mtriple=" + target}, "", module})
	if err != nil {
		return "", err
	}
	m := regexp.MustCompile(`target datalayout = "(.*)"`).FindStringSubmatch(text)
	if m == nil {
		return "", fmt.Errorf("llc gave no data layout for the target %q", target)
	}
	return m[1], nil
}

// narrowMalloc makes LLVM IR call malloc with a size_t of so many bits. A size that
// does not fit becomes the greatest, so that malloc fails.
func narrowMalloc(text string, bits int) string {
	declaration := regexp.MustCompile(`(?m)^declare .*ptr @malloc\(i64\).*$`)
	if !declaration.MatchString(text) {
		return text
	}
	narrow := "i" + strconv.Itoa(bits)
	call, calls := regexp.MustCompile(`(?m)^( +(?:%\S+ = )?call ptr @malloc\()i64 (.+)\)`), 0
	text = call.ReplaceAllStringFunc(text, func(line string) string {
		calls++
		m := call.FindStringSubmatch(line)
		return fmt.Sprintf(`  %%size.low.%[1]d = trunc i64 %[2]s to %[3]s
  %%size.fits.%[1]d = icmp ult i64 %[2]s, %[4]d
  %%size.%[1]d = select i1 %%size.fits.%[1]d, %[3]s %%size.low.%[1]d, %[3]s -1
%[5]s%[3]s %%size.%[1]d)`, calls, m[2], narrow, int64(1)<<bits, m[1])
	})
	return declaration.ReplaceAllLiteralString(text, "declare ptr @malloc("+narrow+")")
}
