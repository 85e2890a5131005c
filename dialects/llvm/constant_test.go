package llvm_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

func TestConstantOf(t *testing.T) {
	root, err := parser.ParseString(ir.NewContext(llvm.Dialect), `
		llvm.func @f() {
		  llvm.blocktag <id = 1>
		  llvm.return
		}
		llvm.mlir.constant(1 : i8) : i8
		llvm.mlir.zero : i8
		llvm.mlir.undef : i8
		llvm.mlir.poison : i8
		llvm.mlir.addressof @f : !llvm.ptr
		llvm.dso_local_equivalent @f : !llvm.ptr
		llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for op := range root.Walk() {
		if op.NumResults() > 0 {
			got = append(got, fmt.Sprint(define.ConstantOf(op.Result(0))))
		}
	}
	want := []string{
		"1 : i8", "#llvm.zero", "#llvm.undef", "#llvm.poison", "@f", "#llvm<dso_local_equivalent @f>",
		"#llvm.blockaddress<function = @f, tag = <id = 1>>",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
