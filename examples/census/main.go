// Census opens a model, as text or as bytecode, and lists its ops by kind and its
// weights by size:
//
//	go run ./examples/census model.mlir
package main

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: census file")
	}
	if err := census(os.Stdout, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// A weight is a constant tensor or vector, and the first op that has it.
type weight struct {
	bytes int
	value attr.Elements
	op    *ir.Operation
}

func census(w io.Writer, path string) error {
	root, err := parser.ParseFile(ir.NewContext(dialects.All()...), path, parser.AllowUnregistered())
	if err != nil {
		return err
	}
	kinds := make(map[string]int)
	for op := range root.Walk() {
		kinds[op.Name()]++
	}
	var out strings.Builder
	out.WriteString("       ops  kind\n")
	names := slices.Sorted(maps.Keys(kinds))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(kinds[b], kinds[a]) })
	for _, name := range names {
		fmt.Fprintf(&out, "%10d  %s\n", kinds[name], name)
	}
	out.WriteString("\n     bytes  weight\n")
	for _, weight := range weightsOf(root) {
		_, line, _, _ := weight.op.Loc().Position()
		fmt.Fprintf(&out, "%10d  %v in %s, line %d\n", weight.bytes, weight.value.Type(), weight.op.Name(), line)
	}
	_, err = io.WriteString(w, out.String())
	return err
}

// weightsOf returns each distinct weight, the largest first.
func weightsOf(root *ir.Operation) (weights []weight) {
	seen := make(map[ir.Attribute]bool)
	for op := range root.Walk() {
		for _, attributes := range []iter.Seq2[string, ir.Attribute]{op.Properties(), op.Attributes()} {
			for _, a := range attributes {
				if value, ok := a.(attr.Elements); ok && !seen[a] {
					seen[a], weights = true, append(weights, weight{sizeOf(value), value, op})
				}
			}
		}
	}
	slices.SortStableFunc(weights, func(a, b weight) int { return cmp.Compare(b.bytes, a.bytes) })
	return weights
}

// sizeOf returns the bytes that are stored, which for a splat are those of one element.
func sizeOf(value attr.Elements) int {
	switch value := value.(type) {
	case *attr.Dense:
		return len(value.Raw())
	case *attr.DenseResource:
		data, _, _ := value.Resource().Data()
		return len(data)
	case *attr.Sparse:
		return sizeOf(value.Indices()) + sizeOf(value.Values())
	}
	return 0
}
