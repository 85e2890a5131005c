package gpu

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// Functions and launches declare buffers, called attributions, as further
// arguments of their bodies: first so many in workgroup memory, then private ones.
const numWorkgroupAttributions = "workgroup_attributions"

// attributionsOf returns those of op, which follow the first arguments of its body.
func attributionsOf(op *ir.Operation, first int) (workgroup, private []*ir.Value, err error) {
	if op.Region(0).Empty() {
		return nil, nil, op.Errorf("expected a body with at least one block")
	}
	args, n := op.Region(0).Entry().Args(), stored.Int[int64](op.Attribute(numWorkgroupAttributions))
	if n < 0 || n > int64(len(args)-first) {
		return nil, nil, op.Errorf("expected the body to have %d arguments and %d workgroup attributions, found %d in all", first, n, len(args))
	}
	return args[first:][:n], args[first:][n:], nil
}

// parseAttributions reads
//
//	workgroup(%a : type, …)? private(%b : type, …)?
//
// and calls argument for each of the buffers.
func parseAttributions(p *asm.Parser, parts *ir.Parts, argument func() asm.Argument) (all []asm.Argument) {
	for _, keyword := range []string{"workgroup", "private"} {
		var dictionaries []ir.Attribute
		needed := false
		if p.Accept(keyword) {
			p.List("()", func() {
				if !p.AtOperand() {
					p.Expected("the name of a buffer")
				}
				a := argument()
				all, needed = append(all, a), needed || a.Attributes.Len() > 0
				dictionaries = append(dictionaries, cmp.Or(a.Attributes, attr.DictionaryOf(p.Context())))
			})
		}
		if needed {
			asm.Set(parts, keyword+"_attrib_attrs", attr.ArrayOf(p.Context(), dictionaries...))
		}
		if keyword == "workgroup" {
			asm.Set(parts, numWorkgroupAttributions, attr.I64(p.Context(), int64(len(all))))
		}
	}
	return all
}

func printAttributions(p *asm.Printer, op *ir.Operation, first int) {
	list := func(keyword string, buffers []*ir.Value) {
		if len(buffers) == 0 {
			return
		}
		dictionaries := stored.List(op.Property(keyword+"_attrib_attrs"), stored.As[*attr.Dictionary])
		p.Print(" ", keyword, "(")
		for i, buffer := range buffers {
			p.Comma(i)
			p.Print(buffer, " : ", buffer.Type())
			if i < len(dictionaries) {
				p.Entries(dictionaries[i].Entries())
			}
		}
		p.Print(")")
	}
	workgroup, private, _ := attributionsOf(op, first)
	list("workgroup", workgroup)
	list("private", private)
}

func verifyAttributions(op *ir.Operation, first int) error {
	workgroup, private, err := attributionsOf(op, first)
	return cmp.Or(err, verifyBuffers(op, workgroup, AddressSpaceWorkgroup), verifyBuffers(op, private, AddressSpacePrivate))
}

// verifyBuffers lets pass a memory space that is not the dialect's, as a target's own number.
func verifyBuffers(op *ir.Operation, buffers []*ir.Value, expected AddressSpace) error {
	for _, buffer := range buffers {
		t, ok := buffer.Type().(*types.MemRef)
		if !ok {
			return op.Errorf("expected a memref as an attribution, found %v", buffer.Type())
		}
		if space, ok := t.MemorySpace().(*AddressSpaceAttr); ok && space.Value() != expected {
			return op.Errorf("expected an attribution in %v memory, found %v", expected, t)
		}
	}
	return nil
}

// Define creates a function that runs on the device. Body is given its arguments,
// and b inserts into its entry block until body returns. Body ends the function, as
// with [Return].
func Define(b *ir.Builder, name string, signature *types.Function, body func(args []*ir.Value)) FuncOp {
	f := Func(b, signature, func(entry *ir.Block) { body(flow.Receive(b, entry, signature.Inputs()...)) })
	f.Op().SetAttribute("sym_name", attr.StringOf(b.Context(), name))
	f.Op().SetAttribute(numWorkgroupAttributions, attr.I64(b.Context(), 0))
	return f
}

// DefineKernel is like [Define], for a function that the host can launch.
func DefineKernel(b *ir.Builder, name string, signature *types.Function, body func(args []*ir.Value)) FuncOp {
	f := Define(b, name, signature, body)
	f.Op().SetAttribute("gpu.kernel", attr.Unit(b.Context()))
	return f
}

// IsKernel reports whether the function can be launched from the host.
func (op FuncOp) IsKernel() bool { return isKernel(op.Op()) }

func isKernel(op *ir.Operation) bool {
	_, ok := op.Attribute("gpu.kernel").(*attr.UnitAttr)
	return ok
}

// parseFunc reads
//
//	@name signature attributions kernel? (attributes {…})? region
func parseFunc(p *asm.Parser, parts *ir.Parts) {
	ctx := p.Context()
	asm.Set(parts, "sym_name", attr.StringOf(ctx, p.SymbolName()))
	pos := p.Pos()
	signature := define.ParseSignature(p, parts, false)
	if len(signature.Arguments) > 0 && signature.Arguments[0].Name == (asm.Operand{}) {
		p.Failf(pos, "expected the arguments to have names")
	}
	asm.Set(parts, "function_type", attr.TypeOf(types.FunctionOf(ctx, signature.Inputs(), signature.Results)))
	arguments := slices.Concat(signature.Arguments, parseAttributions(p, parts, p.FunctionArgument))
	asm.Set(parts, "gpu.kernel", stored.OfFlag(ctx, p.Accept("kernel")))
	p.KeywordAttributes(parts)
	parts.Regions = append(parts.Regions, p.Region(arguments...))
}

func printFunc(p *asm.Printer, view FuncOp) {
	op := view.Op()
	name, _ := symbol.Name(op)
	inputs, results := view.Signature()
	p.Print(" ")
	p.SymbolName(name)
	define.PrintSignature(p, op, inputs, results, false)
	printAttributions(p, op, len(inputs))
	if view.IsKernel() {
		p.Print(" kernel")
	}
	p.KeywordAttributes(op, "sym_name", "function_type", "arg_attrs", "res_attrs", "gpu.kernel",
		numWorkgroupAttributions, "workgroup_attrib_attrs", "private_attrib_attrs")
	p.Print(" ")
	p.Region(op.Region(0), asm.HideArguments)
}

func traitFunction() define.Trait {
	return define.Trait{Name: define.FunctionLike.Name, Verify: define.VerifyFunctionAttributes}
}

func verifyFunc(view FuncOp) error {
	op := view.Op()
	inputs, results := view.Signature()
	if _, named := symbol.Name(op); !named {
		return op.Errorf("expected the attribute sym_name, which is missing")
	}
	if view.IsKernel() && len(results) > 0 {
		return op.Errorf("expected a kernel to have no results, found %v", results)
	}
	if err := verifyAttributions(op, len(inputs)); err != nil {
		return err
	}
	if found := op.Region(0).Entry().ArgTypes()[:len(inputs)]; !slices.Equal(found, inputs) {
		return op.Errorf("expected the entry block's arguments to be %v, as in the signature, found %v", inputs, found)
	}
	return nil
}

func verifyReturn(op *ir.Operation) error {
	if _, results := define.MustView[FuncOp](op.Parent()).Signature(); !slices.Equal(op.OperandTypes(), results) {
		return op.Errorf("expected to return %v, found %v", results, op.OperandTypes()).Notef(op.Parent().Loc(), "the function is here")
	}
	return nil
}
