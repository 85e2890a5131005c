package gpu

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// parseAsync reads
//
//	async? [%dependencies]?
//
// and returns the type of the token, if the op has one.
func parseAsync(p *asm.Parser) (token []ir.Type, dependencies []asm.Operand) {
	if pos := p.Pos(); p.Accept("async") {
		if !p.NamesResults() {
			p.Failf(pos, "expected a name for the token of an op that is async")
		}
		token = []ir.Type{AsyncTokenTypeOf(p.Context())}
	}
	if p.At("[") {
		dependencies = p.OperandsIn("[]")
	}
	return token, dependencies
}

func printAsync(p *asm.Printer, async bool, dependencies []*ir.Value) {
	switch {
	case async && len(dependencies) > 0:
		p.Print("async [", dependencies, "]")
	case async:
		p.Print("async")
	case len(dependencies) > 0:
		p.Print("[", dependencies, "]")
	}
}

func directiveAsyncDependencies() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) { slots[0].Types, slots[1].Operands = parseAsync(p) },
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			printAsync(p, len(slots[0].Types) > 0, slots[1].Values)
		},
	}
}

// A level is one of the levels of a launch. It has three sizes as operands, and
// gives the body three ids and three sizes as arguments.
type level struct {
	keyword    string
	field      string // the operands' names, less X, Y and Z
	ids, sizes int    // the first of each among the arguments
}

var (
	blocks   = level{"blocks", "gridSize", 0, 6}
	threads  = level{"threads", "blockSize", 3, 9}
	clusters = level{"clusters", "clusterSize", 12, 15}
)

// parse reads
//
//	keyword(%x, %y, %z) in (%sx = %a, %sy = %b, %sz = %c)
func (l level) parse(p *asm.Parser, arguments []asm.Argument) []asm.Operand {
	p.Expect(l.keyword)
	pos := p.Pos()
	var ids []asm.Argument
	p.List("()", func() { ids = append(ids, p.Argument()) })
	p.Expect("in")
	sizes, operands := p.Assignments()
	if len(ids) != 3 || len(sizes) != 3 {
		p.Failf(pos, "expected three ids and three sizes, found %d and %d", len(ids), len(sizes))
	}
	copy(arguments[l.ids:], ids)
	copy(arguments[l.sizes:], sizes)
	return operands
}

func (l level) print(p *asm.Printer, op *ir.Operation) {
	arguments := op.Region(0).Entry().Args()
	p.Print(" ", l.keyword, "(", arguments[l.ids:][:3], ") in ")
	p.Assignments(arguments[l.sizes:][:3], l.operands(op))
}

// operands returns those of the three that op has.
func (l level) operands(op *ir.Operation) []*ir.Value {
	return slices.Concat(define.Operands(op, l.field+"X"), define.Operands(op, l.field+"Y"), define.Operands(op, l.field+"Z"))
}

// numIndices returns how many arguments of a launch's body come before the attributions.
func numIndices(clustered bool) int {
	if clustered {
		return 18
	}
	return 12
}

// parseLaunch reads
//
//	async? [%dependencies]? clusters? blocks threads (dynamic_shared_memory_size %n)?
//	module(@name)? function(@name)? attributions region attributes
func parseLaunch(p *asm.Parser, parts *ir.Parts) {
	ctx := p.Context()
	token, dependencies := parseAsync(p)
	parts.Results = append(parts.Results, token...)
	p.Resolve(parts, AsyncTokenTypeOf(ctx), dependencies...)

	clustered := p.At(clusters.keyword)
	arguments := make([]asm.Argument, numIndices(clustered))
	var cluster, memory []asm.Operand
	if clustered {
		cluster = clusters.parse(p, arguments)
	}
	p.Resolve(parts, types.Index(ctx), slices.Concat(blocks.parse(p, arguments), threads.parse(p, arguments), cluster)...)
	for i := range arguments {
		arguments[i].Type = types.Index(ctx)
	}
	if p.Accept("dynamic_shared_memory_size") {
		memory = append(memory, p.Operand())
	}
	p.Resolve(parts, types.I32(ctx), memory...)
	each := len(cluster) / 3
	define.SetSegments(ctx, parts, len(dependencies), 1, 1, 1, 1, 1, 1, each, each, each, len(memory))

	for _, name := range []string{"module", "function"} {
		if p.Accept(name) {
			p.Expect("(")
			asm.Set(parts, name, attr.SymbolRefOf(ctx, p.SymbolName()))
			p.Expect(")")
		}
	}
	parts.Regions = append(parts.Regions, p.Region(slices.Concat(arguments, parseAttributions(p, parts, p.TypedArgument))...))
	p.Attributes(parts)
}

func printLaunch(p *asm.Printer, view LaunchOp) {
	op := view.Op()
	// MLIR leaves out the dependencies of a launch that is not async, and so loses them.
	if async := op.NumResults() > 0; async || len(view.AsyncDependencies()) > 0 {
		p.Print(" ")
		printAsync(p, async, view.AsyncDependencies())
	}
	clustered := view.ClusterSizeX() != nil
	if clustered {
		clusters.print(p, op)
	}
	blocks.print(p, op)
	threads.print(p, op)
	if size := view.DynamicSharedMemorySize(); size != nil {
		p.Print(" dynamic_shared_memory_size ", size)
	}
	for _, name := range []string{"module", "function"} {
		if ref := op.Property(name); ref != nil {
			p.Print(" ", name, "(", ref, ")")
		}
	}
	printAttributions(p, op, numIndices(clustered))
	p.Print(" ")
	p.Region(op.Region(0), asm.HideArguments)
	p.Attributes(op, "operandSegmentSizes", numWorkgroupAttributions, "module", "function")
}

func verifyLaunch(op LaunchOp) error {
	return cmp.Or(verifyClusterSizes(op.Op()), verifyAttributions(op.Op(), numIndices(op.ClusterSizeX() != nil)))
}

func verifyClusterSizes(op *ir.Operation) error {
	if sizes := ir.TypesOf(clusters.operands(op)); len(sizes) > 0 && (len(sizes) < 3 || sizes[0] != sizes[1] || sizes[0] != sizes[2]) {
		return op.Errorf("expected three sizes of one type for the clusters, found %v", sizes)
	}
	return nil
}

func verifyLaunchRegions(op *ir.Operation) error {
	for block := range op.Region(0).Blocks() {
		if last := block.Last(); last != nil && last.NumSuccessors() == 0 && last.Name() != "gpu.terminator" {
			return last.Errorf("expected gpu.terminator or a branch at the end of a block of a launch").Notef(op.Loc(), "the launch is here")
		}
	}
	return nil
}

// directiveLaunchDimType is ": type" for all the sizes, or nothing for index.
func directiveLaunchDimType() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			t := []ir.Type{types.Index(p.Context())}
			if p.Accept(":") {
				t[0] = p.Type()
			}
			slots[0].Types = t
			if len(slots[1].Operands) > 0 {
				slots[2].Types, slots[3].Types, slots[4].Types = t, t, t
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			if t := slots[0].Types[0]; !is.Index.Holds(t) {
				p.Print(": ", t)
			}
		},
	}
}

// directiveLaunchFuncOperands is args(%a : type, …), or nothing.
func directiveLaunchFuncOperands() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			if p.Accept("args") {
				p.List("()", func() {
					slots[0].Operands = append(slots[0].Operands, p.Operand())
					p.Expect(":")
					slots[1].Types = append(slots[1].Types, p.Type())
				})
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			if len(slots[0].Values) > 0 {
				p.Print("args(")
				asm.Each(p, slots[0].Values, func(v *ir.Value) { p.Print(v, " : ", v.Type()) })
				p.Print(")")
			}
		},
	}
}

const containerModule = "gpu.container_module"

func verifyLaunchFunc(op *ir.Operation) error {
	module := op.Parent()
	for module != nil && module.Name() != "builtin.module" {
		module = module.Parent()
	}
	if module == nil || !is.UnitAttr.Holds(module.Attribute(containerModule)) {
		return op.Errorf("expected the nearest module to have the attribute %s", containerModule)
	}
	return verifyClusterSizes(op)
}

// verifyLaunchFuncSymbolUses checks the kernel of a launch that lies directly in a function of the container.
func verifyLaunchFuncSymbolUses(view LaunchFuncOp, tables *symbol.Tables) error {
	op, ref := view.Op(), view.Kernel()
	container := op.Parent().Parent()
	if container == nil || container.Name() != "builtin.module" || container.Attribute(containerModule) == nil {
		return nil
	}
	switch module := tables.Of(container).Lookup(ref.Root()); {
	case module != nil && module.Name() == "gpu.binary":
		return nil
	case module == nil || module.Name() != "gpu.module":
		return op.Errorf("expected a gpu.module or a gpu.binary named %q", ref.Root())
	}
	kernel := tables.Resolve(container, ref)
	switch {
	case kernel == nil:
		return op.Errorf("expected a kernel named %v, found no such symbol", ref)
	case !define.Has(kernel, define.FunctionLike) || !isKernel(kernel):
		return op.Errorf("expected %v to be a function with the attribute gpu.kernel", ref).Notef(kernel.Loc(), "it is here")
	}
	if function, ok := ir.As[FuncOp](kernel); ok {
		if inputs, found := function.FunctionType().Inputs(), ir.TypesOf(view.KernelOperands()); !slices.Equal(inputs, found) {
			return op.Errorf("expected arguments of the types %v, found %v", inputs, found).Notef(kernel.Loc(), "the kernel is here")
		}
	}
	return nil
}

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	switch a.Name {
	case "gpu.known_block_size", "gpu.known_grid_size", "gpu.known_cluster_size":
		if sizes, ok := a.Value.(*attr.DenseArray); !ok || sizes.Len() != 3 || !types.IsSignless(sizes.Element(), 32) {
			return op.Errorf("expected an array of three i32 as %s, found %v", a.Name, a.Value)
		}
	case containerModule:
		if is.UnitAttr.Holds(a.Value) && op.Name() != "builtin.module" {
			return op.Errorf("expected %s only on a builtin.module", a.Name)
		}
	}
	return nil
}
