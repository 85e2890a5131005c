package bytecode_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

const weightBytes = 4 << 20

// model returns a module with a dense constant and a resource of the same bytes.
func model() (root *ir.Operation, weights []byte) {
	ctx, weights := newContext(), make([]byte, weightBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(weights) // it never fails
	t := types.TensorOf(types.I8(ctx), weightBytes)
	resource := attr.NewResource(ctx, "weights").SetData(weights, 64)
	return holding(attr.ArrayOf(ctx, attr.DenseOfRaw(t, string(weights)), attr.DenseResourceOf(t, resource))), weights
}

func weightsOf(root *ir.Operation) (dense string, resource []byte, alignment int) {
	both := root.Region(0).Entry().First().Attribute("a").(*attr.Array)
	resource, alignment, _ = both.At(1).(*attr.DenseResource).Resource().Data()
	return both.At(0).(*attr.Dense).Raw(), resource, alignment
}

// copies returns how many times the size of the weights run allocates.
func copies(t *testing.T, run func() error) uint64 {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if err := run(); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	return (after.TotalAlloc - before.TotalAlloc + weightBytes/2) / weightBytes
}

func TestWeightsAreCopiedAtMostOnce(t *testing.T) {
	root, weights := model()
	if n := copies(t, func() error { return bytecode.Write(io.Discard, root) }); n != 0 {
		t.Errorf("writing made %d copies, want none", n)
	}
	data := write(t, root)
	if at := bytes.LastIndex(data, weights); at%64 != 0 {
		t.Errorf("the resource is at offset %d, which is not aligned", at)
	}

	var inPlace, copied *ir.Operation
	if n := copies(t, func() (err error) {
		inPlace, err = bytecode.ReadInPlace(newContext(), data, unregistered)
		return err
	}); n != 0 {
		t.Errorf("reading in place made %d copies, want none", n)
	}
	lent := append([]byte{0}, data...)[1:] // at an odd address
	if n := copies(t, func() (err error) {
		copied, err = bytecode.Read(newContext(), lent, unregistered)
		return err
	}); n != 2 {
		t.Errorf("reading made %d copies, want one of each of the two", n)
	}
	clear(lent)
	for _, back := range []*ir.Operation{inPlace, copied} {
		if dense, resource, alignment := weightsOf(back); dense != string(weights) || !bytes.Equal(resource, weights) || alignment != 64 {
			t.Error("the weights or their alignment have changed")
		}
	}
}

func TestReadKeepsNoneOfTheBytes(t *testing.T) {
	data := file(t, "kept.mlirbc")
	root := read(t, data)
	want := textOf(root)
	clear(data)
	same(t, want, textOf(root))
}

// TestSmallFileWithAnAlignedResource reads a file that mlir-opt writes and refuses.
func TestSmallFileWithAnAlignedResource(t *testing.T) {
	const text = `"demo.op"() {w = dense_resource<k> : tensor<4xi8>} : () -> () loc(unknown)
{-# dialect_resources: {builtin: {k: "0x4000000001020304"}} #-}`
	same(t, referenceText(t, text), textOf(read(t, []byte(reference(t, text, "--emit-bytecode")))))
}
