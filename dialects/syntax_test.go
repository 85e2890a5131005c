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
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
)

var instanceSeed = flag.Uint64("instance-seed", 1, "the seed of the ops that are made from their declarations")

// TestHandWrittenSyntaxIsTested checks that each op whose syntax is not just a
// format is in a test file.
func TestHandWrittenSyntaxIsTested(t *testing.T) {
	p, tested := newPool(t), make(map[string]bool)
	for _, root := range p.modules {
		for op := range root.Walk() {
			tested[op.Name()] = true
		}
	}
	eachOp(p.ctx, func(name string, op *define.Op) {
		// What mlir-opt prints for this one it cannot read, so an example tests it.
		if op.Parse != nil && !tested[name] && name != "spirv.INTEL.SubgroupBlockWrite" {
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
	var hosts []*ir.Operation
	for _, in := range valid {
		hosts = append(hosts, in.host)
	}
	// Reading gives a flag that is true its usual form, unit.
	all := printer.Sprint(gather(p.ctx, hosts), printer.Generic())
	checkBytecode(t, irtest.Parse(t, p.ctx, all, parser.AllowUnregistered(), parser.NoImplicitModule()))
}

// unverified has mlir-opt read and print with no verifying.
var unverified = []string{
	unregistered, split, "--no-implicit-module", "--mlir-print-local-scope",
	"--mlir-very-unsafe-disable-verifier-on-parsing", "--mlir-print-assume-verified", "--verify-each=false",
}

// reference gives each text to mlir-opt, and returns what it prints for each, or ""
// for one that it refuses or crashes on.
func reference(t *testing.T, texts []string, flags ...string) []string {
	t.Helper()
	out, err := llvmtest.Opt(t, strings.Join(texts, marker+"\n"), slices.Concat(unverified, flags)...)
	if results := strings.Split(out, marker+"\n"); len(results) == len(texts) && (err == nil || len(texts) > 1) {
		return results
	}
	if half := len(texts) / 2; half > 0 {
		return append(reference(t, texts[:half], flags...), reference(t, texts[half:], flags...)...)
	}
	return []string{""}
}

func compareInstances(t *testing.T, batch []instance) {
	t.Helper()
	var plain []string
	for _, in := range batch {
		plain = append(plain, printer.Sprint(in.host, printer.Generic(), printer.LocalScope()))
	}
	custom := reference(t, plain)
	for i := range custom {
		custom[i] += "\n" // so that no chunk is empty
	}
	for i, reread := range reference(t, custom, generic) {
		in := batch[i]
		if reread == "" {
			t.Logf("%s: mlir-opt cannot print this one, or read it back", in.name)
			continue
		}
		// We write an op in generic form where mlir-opt's text does not read back as it.
		ours := printer.Sprint(in.host, printer.AssumeVerified(), printer.LocalScope()) + "\n"
		if !strings.Contains(ours, `"`+in.name+`"(`) || in.valid && strings.TrimSpace(reread) == strings.TrimSpace(plain[i]) {
			same(t, in.name+" in custom syntax", custom[i], ours)
		}
		root, err := parser.ParseString(in.host.Context(), custom[i], parser.AllowUnregistered(), parser.NoImplicitModule(), parser.SkipVerify())
		if err != nil {
			if in.valid {
				t.Errorf("%s: %v", in.name, err)
			}
			continue
		}
		// mlir-opt's parsers lose some of what they read. Ours may keep it.
		if ours := printer.Sprint(root, printer.Generic(), printer.LocalScope()); in.valid && ours != plain[i] {
			same(t, in.name+" as it is read", reread, ours)
		}
	}
}
