package wasm_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/target/wasm"
)

func write(t *testing.T, text string) ([]byte, error) {
	t.Helper()
	ctx := ir.NewContext(affine.Dialect, cf.Dialect, fn.Dialect, llvm.Dialect, mathops.Dialect, memref.Dialect)
	var binary bytes.Buffer
	err := wasm.Write(&binary, irtest.Parse(t, ctx, text, parser.Filename("in.mlir")))
	return binary.Bytes(), err
}

func instantiate(t *testing.T, text string) api.Module {
	t.Helper()
	binary, err := write(t, text)
	if err != nil {
		t.Fatal(err)
	}
	runtime := wazero.NewRuntime(t.Context())
	t.Cleanup(func() { _ = runtime.Close(t.Context()) })
	module, err := runtime.Instantiate(t.Context(), binary)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func call(t *testing.T, f api.Function, args ...uint64) []uint64 {
	t.Helper()
	results, err := f.Call(t.Context(), args...)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// The script uses only what the package's comment promises.
func TestUnderNode(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil && os.Getenv("GOMLIR_REQUIRE_NODE") == "" {
		t.Skip(err)
	}
	binary, err := write(t, `
func.func private @report(i64)
func.func @"double all"(%m: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %some = arith.cmpi ne, %n, %c0 : index
  cf.assert %some, "empty"
  affine.for %i = 0 to %n {
    %x = affine.load %m[%i] : memref<?xf32>
    %y = arith.addf %x, %x : f32
    affine.store %y, %m[%i] : memref<?xf32>
  }
  %count = arith.index_cast %n : index to i64
  call @report(%count) : (i64) -> ()
  return
}`)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), node, "-e", `
const module = new WebAssembly.Module(require("fs").readFileSync(0));
const e = new WebAssembly.Instance(module, {env: {report: n => console.log("report " + n)}}).exports;
const at = e["gomlir.malloc"](84n), array = new Float32Array(e["gomlir.memory"].buffer, at, 21);
array.forEach((_, i) => array[i] = i);
e["double all"](at, at, 0n, 21n, 1n);
console.log(array[1] + " " + array[20]);
try { e["double all"](at, at, 0n, 0n, 1n) } catch { console.log("fault " + e["gomlir.fault"].value) }`)
	cmd.Stdin = bytes.NewReader(binary)
	if out, err := cmd.CombinedOutput(); err != nil || string(out) != "report 21\n2 40\nfault 1\n" {
		t.Errorf("got %v, and:\n%s", err, out)
	}
}

func TestAllocatorKeepsBlocksApartAndReusesThem(t *testing.T) {
	module := instantiate(t, `func.func @f(%m: memref<i8>) { return }`)
	malloc, free, rng := module.ExportedFunction("gomlir.malloc"), module.ExportedFunction("gomlir.free"), rand.New(rand.NewPCG(1, 2))
	var blocks [40]struct{ at, size uint32 }
	const largest = 1 << 16
	for range 5000 {
		i := rng.IntN(len(blocks))
		b := &blocks[i]
		if data, _ := module.Memory().Read(b.at, b.size); bytes.Count(data, []byte{byte(i)}) != int(b.size) {
			t.Fatalf("the block of %d bytes at %d has been overwritten", b.size, b.at)
		}
		call(t, free, uint64(b.at))
		b.size = rng.Uint32N(largest) >> rng.IntN(16)
		if b.at = uint32(call(t, malloc, uint64(b.size))[0]); b.at%16 != 0 || !module.Memory().Write(b.at, bytes.Repeat([]byte{byte(i)}, int(b.size))) {
			t.Fatalf("got the address %d for %d bytes", b.at, b.size)
		}
	}
	if last := uint32(module.ExportedGlobal("gomlir.heap").Get()) - uint32(module.ExportedGlobal("gomlir.stack").Get()); last > 2*largest*uint32(len(blocks)) {
		t.Errorf("the heap has grown to %d bytes", last)
	}
}

func TestExpIsWithinOneUnit(t *testing.T) {
	exp := instantiate(t, `func.func @exp(%x: f32) -> f32 { %0 = math.exp %x : f32  return %0 : f32 }`).ExportedFunction("exp")
	inputs := []float32{0, 88.72, 88.73, -87.4, -103.9, -104, float32(math.Inf(1)), float32(math.Inf(-1))}
	for bits := uint64(0); bits < 1<<32; bits += 40_009 {
		inputs = append(inputs, math.Float32frombits(uint32(bits)))
	}
	for _, x := range inputs {
		got, want := api.DecodeF32(call(t, exp, api.EncodeF32(x))[0]), float32(math.Exp(float64(x)))
		if apart := int64(math.Float32bits(got)) - int64(math.Float32bits(want)); (apart < -1 || apart > 1) && (!math.IsNaN(float64(x)) || !math.IsNaN(float64(got))) {
			t.Fatalf("exp(%v) is %v, want %v", x, got, want)
		}
	}
}

func TestErrorsNameTheOp(t *testing.T) {
	for body, want := range map[string]string{
		`"demo.op"() : () -> ()`:                                "in.mlir:2:1: error: demo.op: ",
		`llvm.inline_asm has_side_effects "nop", "" : () -> ()`: "in.mlir:2:1: error: llvm.inline_asm: cannot be compiled",
	} {
		if binary, err := write(t, "func.func @f() {\n"+body+"\nreturn }"); err == nil || !strings.HasPrefix(err.Error(), want) || len(binary) > 0 {
			t.Errorf("got %v and %d bytes, want %s", err, len(binary), want)
		}
	}
}
