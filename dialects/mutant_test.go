package dialects_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
)

var (
	mutantCount = flag.Int("mutants", 400, "how many mutants to compare with mlir-opt")
	mutantSeed  = flag.Uint64("mutant-seed", 1, "the seed of the mutants")
)

// TestMutants changes one thing in valid IR, and compares the verdict on it with mlir-opt's.
func TestMutants(t *testing.T) {
	llvmtest.Tool(t, "mlir-opt")
	p := newPool(t)
	m := mutator{p, rand.New(rand.NewPCG(*mutantSeed, 0))}
	roots := slices.DeleteFunc(p.modules, func(root *ir.Operation) bool {
		return strings.Contains(root.String(), "spirv.ARM.Graph") // mlir-opt cannot read its generic form
	})
	for range *mutantCount {
		root := oneOf(m.rng, roots).Clone(nil)
		change := m.mutate(root)
		text := printer.Sprint(root, printer.Generic())
		t.Run("", func(t *testing.T) {
			t.Parallel()
			_, ours := read(text)
			_, theirs := llvmtest.Opt(t, text, unregistered)
			if exit, ok := errors.AsType[*exec.ExitError](theirs); ok && exit.ExitCode() != 1 {
				t.Skip("mlir-opt crashes")
			}
			if (ours == nil) != (theirs == nil) {
				t.Errorf("%s\nour verdict: %v\nits verdict: %v", change, ours, theirs)
			}
		})
	}
}

func oneOf[T any](rng *rand.Rand, list []T) T { return list[rng.IntN(len(list))] }

// A mutator makes small changes to IR, with types and attributes from a pool.
type mutator struct {
	*pool
	rng *rand.Rand
}

// mutate makes one change within root, and describes it.
func (m mutator) mutate(root *ir.Operation) string {
	ops := slices.Collect(root.Walk())
	changes := []func(*ir.Operation) string{m.retype, m.swapOperands, m.dropOperand, m.changeProperty}
	for range 100 {
		op := oneOf(m.rng, ops)
		if change := oneOf(m.rng, changes)(op); change != "" {
			return fmt.Sprintf("%s: %s, giving %.600s", op.Name(), change, printer.Sprint(op, printer.Generic(), printer.LocalScope()))
		}
	}
	return "no change"
}

// similar returns a member of the list with the Go type of old, or else old.
func similar[T fmt.Stringer](rng *rand.Rand, list []T, old T) T {
	for range 1000 {
		if other := oneOf(rng, list); reflect.TypeOf(other) == reflect.TypeOf(old) {
			return other
		}
	}
	return old
}

// Each change returns "" if it does not apply to the op.

func (m mutator) retype(op *ir.Operation) string {
	values := slices.Concat(op.Operands(), op.Results())
	if len(values) == 0 {
		return ""
	}
	v := oneOf(m.rng, values)
	old := v.Type()
	v.SetType(similar(m.rng, m.types, old))
	return fmt.Sprintf("%v for %v", v.Type(), old)
}

func (m mutator) swapOperands(op *ir.Operation) string {
	if op.NumOperands() < 2 {
		return ""
	}
	order := m.rng.Perm(op.NumOperands())
	first, second := op.Operand(order[0]), op.Operand(order[1])
	op.SetOperand(order[0], second)
	op.SetOperand(order[1], first)
	return fmt.Sprintf("operands %d and %d swapped", order[0], order[1])
}

func (m mutator) dropOperand(op *ir.Operation) string {
	if op.NumOperands() == 0 {
		return ""
	}
	op.SetOperands(op.Operands()[:op.NumOperands()-1]...)
	return "the last operand dropped"
}

func (m mutator) changeProperty(op *ir.Operation) string {
	var names []string
	for name := range op.Properties() {
		names = append(names, name)
	}
	if len(names) == 0 {
		return ""
	}
	name := oneOf(m.rng, names)
	op.SetProperty(name, similar(m.rng, m.attributes, op.Property(name)))
	return "another " + name
}
