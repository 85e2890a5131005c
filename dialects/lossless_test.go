package dialects_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/verify"
)

// TestLossless prints each test file and an instance of each op, as they are and with
// an attribute on every op. Both our parser and mlir-opt must read back the same IR.
func TestLossless(t *testing.T) {
	t.Parallel()
	p, rng := newPool(t), rand.New(rand.NewPCG(*instanceSeed+1, 0))
	roots := p.modules
	eachOp(p.ctx, func(name string, op *define.Op) {
		if found, ok := p.instanceOf(rng, name, op); ok && found.valid {
			roots = append(roots, found.host)
		}
	})
	var plain, custom []string
	for _, root := range roots {
		for range 2 {
			if err := verify.Op(root); err != nil {
				t.Fatal(err)
			}
			plain, custom = append(plain, printer.Sprint(root, printer.Generic())), append(custom, printer.Sprint(root))
			for op := range root.Walk() {
				op.SetAttribute("demo.mark", attr.Unit(p.ctx))
			}
		}
	}
	check := func(t *testing.T, printed, want, got string) {
		t.Helper()
		if want, got := normalForm(p.ctx, want), normalForm(p.ctx, got); want != got {
			same(t, "what is read from\n"+printed[:min(len(printed), 600)], want, got)
		}
	}
	for i := range plain {
		check(t, custom[i], plain[i], custom[i])
	}
	t.Run("mlir-opt", func(t *testing.T) {
		llvmtest.Tool(t, "mlir-opt")
		read := func(texts []string) (results []string) {
			for batch := range slices.Chunk(texts, 256) {
				results = append(results, reference(t, batch, generic)...)
			}
			return results
		}
		want := read(plain)
		for i, got := range read(custom) {
			if strings.TrimSpace(want[i]) != "" && got != want[i] {
				check(t, custom[i], want[i], got)
			}
		}
	})
}

// normalForm returns text in generic form with defaults spelled one way, or else the
// error that reading it gives.
func normalForm(ctx *ir.Context, text string) string {
	root, err := parser.ParseString(ctx, text, parser.AllowUnregistered(), parser.NoImplicitModule(), parser.SkipVerify())
	if err != nil {
		return err.Error()
	}
	for op := range root.Walk() {
		declaration := define.OpDeclarationOf(op)
		if declaration == nil {
			continue
		}
		for _, p := range declaration.Properties {
			op.SetProperty(p.Name, define.PropertyOrDefault(op, p.Name))
			if p.Name == "unnamed_addr" && op.Property(p.Name) == nil {
				op.SetProperty(p.Name, attr.I64(ctx, 0))
			}
		}
	}
	return printer.Sprint(root, printer.Generic(), printer.LocalScope())
}

// TestDifferencesInPrinting checks ops that mlir-opt prints with a loss, or in a way that
// it cannot read. Each must be printed as the text beside it says, and read back.
func TestDifferencesInPrinting(t *testing.T) {
	const cases = `"cf.switch"(%wide)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>, case_values = `
	for body, want := range map[string]string{
		`cf.switch %long : i64, [default: ^a, 18446744073709551609: ^a] ^a:`:        " -7: ^bb1",
		`cf.switch %wide : i96, [default: ^a, -7: ^a] ^a:`:                          " -7: ^bb1",
		cases + `dense<1180591620717411303424> : vector<1xi96>}> : (i96) -> () ^a:`: `"cf.switch"`,
		cases + `dense<18446744073709551609> : vector<1xi96>}> : (i96) -> () ^a:`:   `"cf.switch"`,
		`llvm.switch %wide : i96, ^a [1180591620717411303424: ^a] ^a:`:              `"llvm.switch"`,
		`%p:2 = affine.delinearize_index %i into (2, 2) : index, index
		 %v = affine.load %m[%p#1 + %p#0] : memref<4xf32>`: `"affine.load"`,
		`%v = "affine.load"(%m, %i) <{map = affine_map<(d0) -> (0)>}> : (memref<4xf32>, index) -> f32`: `"affine.load"`,
		`%zero = arith.constant 0 : index  scf.forall (%j) = (%zero) to (6) step (1) {}`:               `"scf.forall"`,
		`%a = spirv.Undef : !spirv.ptr<f32, Function>
		 spirv.CopyMemory "Function" %a, "Function" %a ["Aligned", 8] : f32`: `"spirv.CopyMemory"`,
		`%p = spirv.Undef : !spirv.ptr<i32, Workgroup>  %v = spirv.Undef : i32
		 spirv.INTEL.SubgroupBlockWrite "Workgroup" %p, %v : i32`: `"spirv.INTEL.SubgroupBlockWrite"`,
		`%c = wasmssa.const 1 : i32
		 wasmssa.if %c : { wasmssa.block_return } "else" { wasmssa.block_return } > ^a ^a:`: "} else {",
		`acc.serial async([#acc.device_type<nvidia>], %i : index) { acc.yield }`:               `"acc.serial"`,
		`acc.serial wait([#acc.device_type<nvidia>]) { acc.yield }`:                            `"acc.serial"`,
		`"vector.print"() : () -> () %c = arith.constant 0 : index`:                            `"vector.print"`,
		`scf.parallel (%j) = (%i) to (%i) step (%i) { "scf.reduce"() {demo.keep} : () -> () }`: `"scf.reduce"`,
		`scf.for %j = %i to %i step %i { scf.yield {demo.keep} }`:                              `"scf.for"`,
		`linalg.exp ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
		 "linalg.exp"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({ ^bb0(%x: f32, %y: f32):
			%z = math.exp %x fastmath<fast> : f32
			linalg.yield %z : f32 }) : (memref<4xf32>, memref<4xf32>) -> ()`: "fastmath<fast>",
	} {
		text := "func.func @f(%long: i64, %wide: i96, %i: index, %m: memref<4xf32>) {\n" + body + "\nreturn\n}"
		custom, plain := run(t, text), run(t, text, generic)
		if !strings.Contains(custom, want) {
			t.Errorf("want %s in:\n%s", want, custom)
		}
		same(t, "what we read back", plain, run(t, custom, generic))
		t.Run("mlir-opt", func(t *testing.T) {
			got, err := llvmtest.Opt(t, custom, unregistered, generic)
			if err != nil {
				t.Fatal(err)
			}
			same(t, "what mlir-opt reads back", plain, got)
		})
	}
}
