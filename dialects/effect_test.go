package dialects_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
)

// TestEffects compares what --cse makes of an op of each kind with what mlir-opt's
// does, which shows whether both take it to be pure, to read, to allocate or to write.
func TestEffects(t *testing.T) {
	llvmtest.Tool(t, "mlir-opt")
	p, rng := newPool(t), rand.New(rand.NewPCG(*instanceSeed, 0))
	samples := make(map[string]*ir.Operation)
	for _, root := range p.modules {
		for op := range root.Walk() {
			samples[op.Name()] = op
		}
	}
	var probes []instance
	eachOp(p.ctx, func(name string, declaration *define.Op) {
		// MLIR erases that store, which it takes for a read, and a sequence that only prints.
		if declaration.Core&(ir.Terminator|ir.Symbol) != 0 || name == "ml_program.global_store_graph" || name == "transform.sequence" {
			return
		}
		if samples[name] == nil {
			if found, _ := p.instanceOf(rng, name, declaration); found.valid {
				samples[name] = found.host.Region(0).Entry().First()
			}
		}
		if samples[name] != nil {
			probes = append(probes, instance{name: name, host: effectProbe(samples[name])})
		}
	})
	compared := 0
	for batch := range slices.Chunk(probes, 256) {
		var texts []string
		for _, probe := range batch {
			texts = append(texts, printer.Sprint(probe.host, printer.Generic(), printer.LocalScope()))
		}
		for i, text := range reference(t, texts, "--cse", generic) {
			want, err := parser.ParseString(p.ctx, text, parser.AllowUnregistered(), parser.SkipVerify())
			if text == "" || err != nil {
				continue
			}
			got := batch[i].host
			if err := pass.CSE().Run(t.Context(), got); err != nil {
				t.Fatal(err)
			}
			compared++
			if survivors(got) != survivors(want) {
				t.Errorf("%s: cse leaves %s, and in mlir-opt %s", batch[i].name, survivors(got), survivors(want))
			}
		}
	}
	t.Logf("compared %d kinds of op", compared)
	if compared < 2200 {
		t.Error("want at least 2200")
	}
}

// effectProbe returns a module that has op twice between two loads, and once unused.
func effectProbe(op *ir.Operation) *ir.Operation {
	ctx := op.Context()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	entry := b.Create(ctx.OpName("demo.host"), ir.Parts{Regions: []*ir.Region{nil}}).Region(0).AddBlock(types.MemRefOf(types.I8(ctx)))
	var outside ir.Mapping
	for inner := range op.Walk() {
		for _, v := range inner.Operands() {
			if outside.Value(v) == v && !op.Contains(v.Block().Parent()) {
				outside.MapValue(v, entry.AddArg(v.Type(), ir.Location{}))
			}
		}
	}
	b.AtEnd(entry)
	used := slices.Concat(
		[]*ir.Value{memref.Load(b, entry.Arg(0))},
		b.Clone(op, &outside).Results(), b.Clone(op, &outside).Results(),
		[]*ir.Value{memref.Load(b, entry.Arg(0))})
	b.Clone(op, &outside)
	b.Create(ctx.OpName("demo.use"), ir.Parts{Operands: used})
	return module.Op()
}

// survivors names the ops that are left of a probe.
func survivors(module *ir.Operation) string {
	var names []string
	for op := range module.Region(0).Entry().First().Region(0).Entry().Ops() {
		names = append(names, op.Name())
	}
	return strings.Join(names[1:len(names)-1], " ")
}
