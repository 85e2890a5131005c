package reader

import (
	"math"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Lone is an op that has been read apart from the text around it, as the printer
// does to try custom syntax. Each value has the name that it was given in the text,
// without the %, even if the text does not define it.
type Lone struct {
	Op *ir.Operation
	// Labels holds the names of the blocks outside the op to which it refers.
	Labels map[*ir.Block]string
}

// A LoneReader reads Lones of one Context, and keeps what the next can use. The zero
// LoneReader is ready to use.
type LoneReader struct{ p Parser }

// Read reads the op with which source begins. It returns false unless that can be
// done, and takes all up to end and nothing after. Aliases are by name, with the sigil.
func (r *LoneReader) Read(ctx *ir.Context, source string, end int, aliases map[string]core.Node) (lone Lone, ok bool) {
	config := DefaultConfig()
	config.AllowUnregistered, config.KeepNames, config.MaxDepth = true, true, math.MaxInt32
	r.p = Parser{
		config: config, ctx: ctx, builder: ir.NewBuilder(ctx), lone: true,
		file: r.p.file, kinds: r.p.kinds, scalars: r.p.scalars, scratch: r.p.scratch,
		values: valueTable{forward: core.Emptied(r.p.values.forward)},
	}
	if r.p.file == (ir.Location{}) {
		r.p.file = ir.FileLoc(ctx, config.Filename, 0, 0)
	}
	err := r.p.run(source, func(p *Parser) {
		for name, node := range aliases {
			set(&p.aliases, name, alias{node: node})
		}
		top := ir.NewBlock()
		p.builder.Within(top, p.operation)
		lone.Op, ok = top.Last(), p.prevEnd <= end && p.start >= end
		for key, f := range p.values.forward {
			f.placeholder.SetName(Operand{name: key.name, number: key.number}.String()[1:])
		}
		for _, l := range p.labels.all {
			set(&lone.Labels, l.block, l.name)
		}
		p.seek(len(p.src))
	})
	return lone, ok && err == nil
}

// Lenient marks the text being read as text that mlir-opt refuses. It is read all the
// same, but the printer does not write it.
func (p *Parser) Lenient() {
	if p.lone {
		p.Failf(p.Pos(), "mlir-opt cannot read this")
	}
}
