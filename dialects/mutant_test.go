package dialects_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

var (
	mutantCount = flag.Int("mutants", 2000, "how many mutants to compare with mlir-opt")
	mutantSeed  = flag.Uint64("mutant-seed", 1, "the seed of the mutants")
)

// onPurpose matches the errors for what docs/conformance.md says is refused on purpose.
var onPurpose = regexp.MustCompile(`error: ((xegpu|amdgpu|shard|transform)\S+ expected a value for each of \d+ dynamic` +
	`|affine.(for|parallel): expected a value for each|pdl_interp.create_operation: expected a name for each` +
	`|omp\S+ expected one of private_syms|sparse_tensor.coiterate: expected region \d+ to take)`)

// TestMutants changes one thing in valid IR, and compares the verdict on it with mlir-opt's.
func TestMutants(t *testing.T) {
	llvmtest.Tool(t, "mlir-opt")
	p := newPool(t)
	m := mutator{p, rand.New(rand.NewPCG(*mutantSeed, 0))}
	roots := slices.DeleteFunc(p.modules, func(root *ir.Operation) bool {
		return strings.Contains(root.String(), "spirv.ARM.Graph") // mlir-opt cannot read its generic form
	})
	const batch = 50 // starting mlir-opt costs far more than a mutant does
	for left := *mutantCount; left > 0; left -= batch {
		var changes, texts []string
		for range min(left, batch) {
			root := oneOf(m.rng, roots).Clone(nil)
			changes = append(changes, m.mutate(root))
			texts = append(texts, printer.Sprint(root, printer.Generic()))
		}
		t.Run("", func(t *testing.T) {
			t.Parallel()
			for i, theirs := range verdicts(t, texts) {
				_, ours := read(texts[i])
				if theirs == accepts && ours != nil && !onPurpose.MatchString(ours.Error()) || theirs == refuses && ours == nil {
					_, why := llvmtest.Opt(t, texts[i], unregistered, generic)
					t.Errorf("%s\nour verdict: %v\nits verdict: %v", changes[i], ours, why)
				}
			}
		})
	}
}

type verdict uint8

const (
	accepts verdict = iota
	refuses
	crashes
)

// verdicts returns mlir-opt's verdict on each text.
func verdicts(t *testing.T, texts []string) (list []verdict) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second) // on a few mutants it fills all memory
	defer cancel()
	out, err := llvmtest.OptContext(ctx, t, strings.Join(texts, "\n"+marker+"\n"), unregistered, generic, split)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() != 1 || ctx.Err() != nil {
		if half := len(texts) / 2; half > 0 {
			return append(verdicts(t, texts[:half]), verdicts(t, texts[half:])...)
		}
		return []verdict{crashes}
	}
	for chunk := range strings.SplitSeq(out, marker) {
		list = append(list, accepts)
		if strings.TrimSpace(chunk) == "" {
			list[len(list)-1] = refuses
		}
	}
	if len(list) != len(texts) {
		t.Fatalf("got %d outputs for %d inputs: %v", len(list), len(texts), err)
	}
	return list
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
	changes := []func(*ir.Operation) string{m.retype, m.swapOperands, m.dropOperand, m.hideOperand, m.changeProperty, m.dropProperty, m.nudgeProperty}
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

// hideOperand puts a value of the same type, from an unknown op, in an operand's place.
func (m mutator) hideOperand(op *ir.Operation) string {
	if op.NumOperands() == 0 {
		return ""
	}
	b, i := ir.NewBuilder(m.ctx), m.rng.IntN(op.NumOperands())
	b.Before(op)
	op.SetOperand(i, b.Create(m.ctx.OpName("demo.value"), ir.Parts{Results: []ir.Type{op.Operand(i).Type()}}).Result(0))
	return fmt.Sprintf("operand %d from an unknown op", i)
}

// property returns the name of one of op's properties, or "".
func (m mutator) property(op *ir.Operation) string {
	names := slices.Sorted(maps.Keys(maps.Collect(op.Properties())))
	if len(names) == 0 {
		return ""
	}
	return oneOf(m.rng, names)
}

func (m mutator) changeProperty(op *ir.Operation) string {
	name := m.property(op)
	if name == "" {
		return ""
	}
	op.SetProperty(name, similar(m.rng, m.attributes, op.Property(name)))
	return "another " + name
}

func (m mutator) dropProperty(op *ir.Operation) string {
	name := m.property(op)
	if name == "" || strings.HasSuffix(name, "SegmentSizes") {
		return ""
	}
	op.SetProperty(name, nil)
	return "no " + name
}

// nudgeProperty adds a little to a number, or shortens a list.
func (m mutator) nudgeProperty(op *ir.Operation) string {
	name, step := m.property(op), oneOf(m.rng, []int64{-2, -1, 1, 2})
	if name == "" || strings.HasSuffix(name, "SegmentSizes") {
		return ""
	}
	var nudged ir.Attribute
	switch a := op.Property(name).(type) {
	case *attr.Integer:
		nudged = attr.IntegerOf(a.Type(), a.Int64()+step)
	case *attr.Array:
		nudged = attr.ArrayOf(m.ctx, a.Elements()[min(a.Len(), 1):]...)
	case *attr.DenseArray:
		if _, integers := a.Element().(*types.Integer); !integers || a.Len() == 0 {
			return ""
		}
		numbers := a.Ints()
		numbers[m.rng.IntN(len(numbers))] += step
		nudged = attr.DenseArrayOf(a.Element(), numbers)
	default:
		return ""
	}
	op.SetProperty(name, nudged)
	return name + " nudged"
}
