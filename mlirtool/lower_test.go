package mlirtool_test

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/mlirtool"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parseStructured(t *testing.T, text string) *ir.Operation {
	t.Helper()
	return irtest.Parse(t, ir.NewContext(arith.Dialect, fn.Dialect, mathops.Dialect, memref.Dialect, tensor.Dialect, vector.Dialect), text)
}

func TestLoweringTakesWhatItClaims(t *testing.T) {
	module := parseStructured(t, `func.func @twice(%t: tensor<2xf32>) -> tensor<2xf32> {
		  %sum = arith.addf %t, %t : tensor<2xf32>
		  return %sum : tensor<2xf32>
		}
		func.func @main() {
		  %one = arith.constant 1 : index
		  %t = arith.constant dense<[1.0, 9.0]> : tensor<2xf32>
		  %u = call @twice(%t) : (tensor<2xf32>) -> tensor<2xf32>
		  %x = tensor.extract %u[%one] : tensor<2xf32>
		  %erf = math.erf %x : f32
		  vector.print %erf : f32
		  %three = arith.constant 3 : i32
		  %cube = math.ipowi %three, %three : i32
		  %v = vector.broadcast %cube : i32 to vector<2x2xi32>
		  %all = vector.multi_reduction <add>, %v, %three [0, 1] : vector<2x2xi32> to i32
		  vector.print %all : i32
		  return
		}`)
	var out strings.Builder
	if err := installed(t).Run(t.Context(), module, "main", &out); err != nil || out.String() != "1\n111\n" {
		t.Errorf("got %v and the output %q", err, &out)
	}
}

func TestLowerNamesWhatIsLeft(t *testing.T) {
	_, err := installed(t).Lower(t.Context(), parse(t, "func.func @f(%x: index) {\n  \"demo.op\"(%x) : (index) -> ()\n  return\n}"))
	if err == nil || !strings.HasPrefix(err.Error(), "my dir/in.src:2:3: error: demo.op: ") {
		t.Errorf("got %v", err)
	}
}

func TestMallocOf32Bits(t *testing.T) {
	module := parseStructured(t, `func.func private @use(memref<300xf32>)
		func.func @f() { %m = memref.alloc() : memref<300xf32>  call @use(%m) : (memref<300xf32>) -> ()  return }
		func.func @g(%n: index) -> memref<?xf32> { %m = memref.alloc(%n) : memref<?xf32>  return %m : memref<?xf32> }`)
	object, err := installed(t).Object(t.Context(), module, "powerpc-linux-gnu")
	must(t, err)
	file, err := elf.NewFile(bytes.NewReader(object))
	must(t, err)
	code, err := file.Section(".text").Data()
	must(t, err)
	if sizeInFirstArgument := binary.BigEndian.AppendUint32(nil, 14<<26|3<<21|1200); !bytes.Contains(code, sizeInFirstArgument) {
		t.Errorf("found no li r3, 1200 in %x", code)
	}
}

func TestFailedAssertion(t *testing.T) {
	tools := installed(t)
	var out, said strings.Builder
	tools.Stderr = &said
	err := tools.Run(t.Context(), parse(t, `func.func @main() {
		  %no = arith.constant false
		  cf.assert %no, "it is $1 \"off\""
		  return
		}`), "main", &out)
	_, exited := errors.AsType[*exec.ExitError](err)
	if !exited || !strings.HasPrefix(err.Error(), `my dir/in.src:3:5: error: an assertion failed: it is $1 "off"`) {
		t.Errorf("got %v", err)
	}
	if out.String() != "it is $1 \"off\"\n" || said.Len() > 0 {
		t.Errorf("got the output %q and %q", &out, &said)
	}
}

func TestStandardErrorAndLibraries(t *testing.T) {
	tools, module := installed(t), parse(t, `func.func private @perror(i64)
		func.func @main() { %null = arith.constant 0 : i64  call @perror(%null) : (i64) -> ()  return }`)
	var said strings.Builder
	tools.Stderr = &said
	if err := tools.Run(t.Context(), module, "main", io.Discard); err != nil || said.Len() == 0 {
		t.Errorf("got %v, and %q on standard error", err, &said)
	}
	library := filepath.Join(t.TempDir(), "library.so")
	if err := tools.Run(t.Context(), module, "main", io.Discard, library); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v for an absent library", err)
	}
	must(t, os.WriteFile(library, []byte("text"), 0o600))
	if err := tools.Run(t.Context(), module, "main", io.Discard, library); err == nil || !strings.Contains(err.Error(), library) {
		t.Errorf("got %v for a damaged library", err)
	}
}

// script puts a shell script in the place of a tool.
func script(t *testing.T, dir, name, text string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("there is no shell")
	}
	must(t, os.MkdirAll(dir, 0o700))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+text), 0o700))
}

func TestOtherVersionIsRefused(t *testing.T) {
	dir := t.TempDir()
	script(t, dir, "mlir-opt", "echo '  LLVM version 21.1.8'")
	_, err := mlirtool.Tools{Dir: dir}.Opt(t.Context(), parse(t, answer), "builtin.module(cse)")
	if !errors.Is(err, mlirtool.ErrNotInstalled) || !strings.Contains(err.Error(), "version 21.1.8") {
		t.Errorf("got %v", err)
	}
}

func TestUtilitiesWithAVersion(t *testing.T) {
	root := t.TempDir()
	bin := filepath.Join(root, "bin")
	script(t, bin, "mlir-runner", `echo "LLVM version 22.1.0 $*"`)
	script(t, filepath.Join(root, "lib"), "libmlir_c_runner_utils.so.22.1", "")
	var args strings.Builder
	if err := (mlirtool.Tools{Dir: bin}).Run(t.Context(), parse(t, answer), "main", &args); err != nil || !strings.Contains(args.String(), "utils.so.22.1") {
		t.Errorf("got %v, and the runner was given %q", err, &args)
	}
}
