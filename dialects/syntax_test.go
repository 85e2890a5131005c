package dialects_test

import (
	"flag"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects"
	"github.com/gomlir/gomlir/internal/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/printer"
)

var instanceSeed = flag.Uint64("instance-seed", 1, "the seed of the ops that are made from their declarations")

// TestHandWrittenSyntaxIsTested checks that each op whose syntax is not just a
// format is in a test file.
func TestHandWrittenSyntaxIsTested(t *testing.T) {
	p, tested := newPool(t), make(map[string]bool)
	for _, root := range validModules(t, p.ctx) {
		for op := range root.Walk() {
			tested[op.Name()] = true
		}
	}
	eachOp(p.ctx, func(name string, op *define.Op) {
		if op.Parse != nil && !tested[name] {
			t.Errorf("%s is in no test file", name)
		}
	})
}

func eachOp(ctx *ir.Context, visit func(name string, op *define.Op)) {
	for _, d := range dialects.All() {
		ops := define.DeclarationOf(ctx, d.Name()).Ops
		for i := range ops {
			visit(d.Name()+"."+ops[i].Name, &ops[i])
		}
	}
}

// TestInstances makes an op of each kind from its declaration, and compares its
// custom syntax with mlir-opt's in both directions. An op that is valid only in
// some setting, such as a terminator, is printed by both with no verifying, if its
// format has nothing hand-written that relies on that.
func TestInstances(t *testing.T) {
	llvmtest.Tool(t, "mlir-opt")
	p, rng := newPool(t), rand.New(rand.NewPCG(*instanceSeed, 0))
	var valid, other []instance
	var missing []string
	eachOp(p.ctx, func(name string, op *define.Op) {
		defer func() {
			if fault := recover(); fault != nil {
				t.Errorf("%s panics: %v\n%s", name, fault, debug.Stack())
			}
		}()
		switch found, ok := p.instanceOf(rng, name, op); {
		case ok && found.valid:
			valid = append(valid, found)
		case ok && op.Parse == nil && op.NameResults == nil && op.NameArguments == nil && !strings.Contains(op.Format, "custom<"):
			other = append(other, found)
		default:
			missing = append(missing, name)
		}
	})
	t.Logf("%d valid ops and %d others; none of %v", len(valid), len(other), missing)
	if len(valid) < 2000 {
		t.Errorf("made %d valid ops, want at least 2000", len(valid))
	}
	for _, list := range [][]instance{valid, other} {
		for batch := range slices.Chunk(list, 64) {
			compareInstances(t, batch)
		}
	}
}

func compareInstances(t *testing.T, batch []instance) {
	texts := func(options ...printer.Option) (list []string) {
		for _, in := range batch {
			list = append(list, printer.Sprint(in.host, append(options, printer.AssumeVerified(), printer.LocalScope())...))
		}
		return list
	}
	flags := []string{unregistered, split, "--no-implicit-module", "--mlir-print-local-scope"}
	unverified := append(flags, "--mlir-very-unsafe-disable-verifier-on-parsing", "--mlir-print-assume-verified", "--verify-each=false")
	out, err := llvmtest.Opt(t, strings.Join(texts(printer.Generic()), marker+"\n"), unverified...)
	if err != nil && len(batch) > 1 {
		compareInstances(t, batch[:len(batch)/2])
		compareInstances(t, batch[len(batch)/2:])
		return
	}
	if err != nil {
		t.Logf("%s: %.200s", batch[0].name, strings.ReplaceAll(err.Error(), "\n", " "))
		return
	}
	ours, theirs := texts(), strings.Split(out, marker+"\n")
	var readable []string
	for i, in := range batch {
		if same(t, in.name, theirs[i], ours[i]); in.valid {
			readable = append(readable, theirs[i])
		}
	}
	compareReading(t, readable, flags)
}

// compareReading checks that what mlir-opt reads in custom syntax, we read alike.
func compareReading(t *testing.T, texts, flags []string) {
	if len(texts) == 0 {
		return
	}
	input := strings.Join(texts, marker+"\n")
	want, err := llvmtest.Opt(t, input, append(flags, generic)...)
	if err == nil {
		t.Run("read", func(t *testing.T) { same(t, "generic form", want, run(t, input, append(flags, generic)...)) })
	} else if len(texts) > 1 {
		compareReading(t, texts[:len(texts)/2], flags)
		compareReading(t, texts[len(texts)/2:], flags)
	} else {
		t.Logf("mlir-opt refuses its own text: %.200s", strings.ReplaceAll(err.Error(), "\n", " "))
	}
}
