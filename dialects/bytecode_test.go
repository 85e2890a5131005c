package dialects_test

import (
	"strings"
	"testing"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

// gather returns an op that holds the others.
func gather(ctx *ir.Context, ops []*ir.Operation) *ir.Operation {
	b := ir.NewBuilder(ctx)
	all := b.Create(ctx.OpName("demo.all"), ir.Parts{Regions: []*ir.Region{nil}})
	b.AtEnd(all.Region(0).AddBlock())
	for _, op := range ops {
		b.Insert(op)
	}
	b.Create(ctx.OpName("demo.end"), ir.Parts{})
	return all
}

// checkBytecode checks that bytecode keeps root whole, and that we and mlir-opt
// each read the other's as mlir-opt reads its own.
func checkBytecode(t *testing.T, root *ir.Operation) {
	t.Helper()
	text := func(op *ir.Operation) string {
		return printer.Sprint(op, printer.Generic(), printer.DebugInfo()) + "\n"
	}
	read := func(data string) string {
		back, err := bytecode.Read(root.Context(), []byte(data), parser.AllowUnregistered(), parser.NoImplicitModule())
		if err != nil {
			t.Fatal(err)
		}
		return text(back)
	}
	var ours strings.Builder
	if err := bytecode.Write(&ours, root); err != nil {
		t.Fatal(err)
	}
	same(t, "our bytecode", text(root), read(ours.String()))

	// mlir-opt reads the type of a spirv.ARM.Graph back as another, and so must not verify.
	reference := func(input string, flags ...string) string {
		out, err := llvmtest.Opt(t, input, append(flags, unregistered, "--no-implicit-module", "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false")...)
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	theirs := reference(text(root), "--emit-bytecode")
	want := reference(theirs, generic, "--mlir-print-debuginfo")
	same(t, "mlir-opt's bytecode", want, read(theirs))
	same(t, "our bytecode, read by mlir-opt", want, reference(ours.String(), generic, "--mlir-print-debuginfo"))
}

func TestBytecodeOfTestdata(t *testing.T) {
	for _, f := range testFiles(t) {
		if !f.valid {
			continue
		}
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			ctx := ir.NewContext(dialects.All()...)
			var modules []*ir.Operation
			for chunk := range strings.SplitSeq(f.text, marker) {
				module, err := parser.ParseString(ctx, chunk, parser.AllowUnregistered())
				if err != nil {
					t.Fatal(err)
				}
				modules = append(modules, module)
			}
			checkBytecode(t, gather(ctx, modules))
		})
	}
}
