package bytecode_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/printer"
)

// producedBy returns a file of testdata under the name of another producer.
func producedBy(t *testing.T, name, producer string) []byte {
	t.Helper()
	const header = 5 // the magic number and the version
	data := file(t, name)
	return slices.Concat(data[:header], []byte(producer), data[header+bytes.IndexByte(data[header:], 0):])
}

func TestEarlierReleasesAreMigrated(t *testing.T) {
	ctx := ir.NewContext(dialects.All()...)
	for _, name := range []string{"19", "19-version4", "19-version5", "20", "21"} {
		t.Run(name, func(t *testing.T) {
			last := `#rocdl.target<abi = "500">`
			if name == "21" { // the mlir-opt that wrote it had read #rocdl.target as #nvvm.target
				last = `#nvvm.target<features = "+ptx60">`
			}
			text := strings.NewReplacer(
				"#nvvm.target,", `#nvvm.target<features = "+ptx60">,`,
				`"features = ">`, `"features = ", features = "+ptx60">`,
				"#rocdl.target", last,
			).Replace(string(file(t, "releases/moved.mlir")))
			got, err := bytecode.Read(ctx, file(t, "releases/moved-mlir"+name+".mlirbc"), unregistered)
			if err != nil {
				t.Fatal(err)
			}
			want := printer.Sprint(irtest.Parse(t, ctx, text, unregistered))
			same(t, want, printer.Sprint(got))

			again, err := bytecode.Read(ctx, write(t, got), unregistered)
			if err != nil {
				t.Fatal(err)
			}
			same(t, want, printer.Sprint(again)) // our own files are not migrated
		})
	}
}

func TestWhatCannotBeMigratedIsRefused(t *testing.T) {
	ctx := ir.NewContext(dialects.All()...)
	_, err := bytecode.Read(ctx, file(t, "releases/refused-mlir21.mlirbc"))
	mustSay(t, err, "llvm.func", "unsafe_fp_math", "MLIR21.1.8")
	_, err = bytecode.Read(ctx, producedBy(t, "releases/moved-mlir21.mlirbc", "MLIR22.0.0git"), unregistered)
	mustSay(t, err, "memref.atomic_rmw", "before or after")
}

func TestEmptyResource(t *testing.T) {
	root := parse(t, `"demo.op"() {a = dense_resource<k> : tensor<2xi8>} : () -> ()
		{-# dialect_resources: {builtin: {k: "0x00000000"}} #-}`)
	want := printer.Sprint(root)
	same(t, want, printer.Sprint(read(t, write(t, root))))
	same(t, want, printer.Sprint(read(t, file(t, "releases/empty-mlir22.mlirbc"))))
}

// TestLaterRelease reads files of jaxlib, whose MLIR has given these ops more properties.
func TestLaterRelease(t *testing.T) {
	ctx := ir.NewContext(dialects.All()...)
	got, err := bytecode.Read(ctx, file(t, "releases/same-mlir23.mlirbc"))
	if err != nil {
		t.Fatal(err)
	}
	want := irtest.Parse(t, ctx, "func.func @f(%x: f32, %n: i8) { arith.addf %x, %x fastmath<nnan> : f32 arith.extui %n : i8 to i32 return }")
	same(t, printer.Sprint(want), printer.Sprint(got))
	_, err = bytecode.Read(ctx, file(t, "releases/refused-mlir23.mlirbc"))
	mustSay(t, err, "arith.addf", "roundingmode", "MLIR23")

	earlier := bytes.Replace(write(t, want), []byte("gomlir\x00"), []byte("MLIR23.0.0git\x00"), 1)
	same(t, printer.Sprint(want), printer.Sprint(read(t, earlier)))
}
