package define

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// FunctionLike is the rule for a [Function]: its entry block's arguments are those
// of its signature, and it passes [VerifyFunctionAttributes]. An op whose property
// function_type is a builtin function type need not implement [Function] for it, and
// gomlir-gen -go writes that method, which running the function needs. See also [CallLike]
// and [VerifyReturn].
var FunctionLike = Trait{Name: "Function", Verify: func(op *ir.Operation) error {
	if err := VerifyFunctionAttributes(op); err != nil || op.Region(0).Empty() {
		return err
	}
	inputs, _ := SignatureOf(op)
	if entry := op.Region(0).Entry(); !call.HaveTypes(entry.NumArgs(), entry.Arg, inputs) {
		return op.Errorf("expected the entry block's arguments to be %v, as in the signature, found %v", inputs, entry.ArgTypes())
	}
	return nil
}}

// SignatureOf returns the types of the arguments and results of a [FunctionLike] op.
func SignatureOf(op *ir.Operation) (inputs, results []ir.Type) {
	if f, ok := As[Function](op); ok {
		return f.Signature()
	}
	if t := functionType(op); t != nil {
		return t.Inputs(), t.Results()
	}
	return nil, nil
}

// functionType returns the property function_type if that is a builtin function type, or else nil.
func functionType(op *ir.Operation) (t *types.Function) {
	if a, ok := op.Property("function_type").(*attr.Type); ok {
		t, _ = a.Value().(*types.Function)
	}
	return t
}

// VerifyFunctionAttributes checks a function's arg_attrs and res_attrs: each has a
// dictionary for each argument or result, whose entries belong to dialects and
// satisfy them.
func VerifyFunctionAttributes(op *ir.Operation) error {
	if op.Property("arg_attrs") == nil && op.Property("res_attrs") == nil {
		return nil
	}
	inputs, results := SignatureOf(op)
	if err := verifyDictionaries(op, "arg_attrs", "argument", len(inputs)); err != nil {
		return err
	}
	return verifyDictionaries(op, "res_attrs", "result", len(results))
}

func verifyDictionaries(op *ir.Operation, property, what string, n int) error {
	list, ok := op.Property(property).(*attr.Array)
	if ok && list.Len() != n {
		return op.Errorf("expected a dictionary in %s for each of %d %ss, found %d", property, n, what, list.Len())
	}
	for i := range n {
		for _, a := range dictionaryAt(list, i).Entries() {
			prefix, _, dotted := strings.Cut(a.Name, ".")
			if !dotted {
				return op.Errorf("expected a dialect's prefix on each attribute of %s %d, found %q", what, i, a.Name)
			}
			d := DeclarationOf(op.Context(), prefix)
			if d == nil {
				continue
			}
			check := d.VerifyArgumentAttribute
			if property == "res_attrs" {
				check = d.VerifyResultAttribute
			}
			if check == nil {
				continue
			}
			if err := check(op, i, a); err != nil {
				return err
			}
		}
	}
	return nil
}

// dictionaryAt returns the i'th dictionary of list, or nil if there is none.
func dictionaryAt(list *attr.Array, i int) *attr.Dictionary {
	if list == nil || i >= list.Len() {
		return nil
	}
	d, _ := list.At(i).(*attr.Dictionary)
	return d
}

// VerifyDeclaration checks that a function with no body is not public.
func VerifyDeclaration(op *ir.Operation) error {
	if op.Region(0).Empty() && symbol.VisibilityOf(op) == symbol.Public {
		return op.Errorf("expected a function with no body to be private or nested, found it public")
	}
	return nil
}

// ParseFunction is the Parse of an op with the syntax of func.func:
//
//	visibility? @name signature (attributes {…})? region?
//
// It sets sym_visibility, sym_name, function_type, arg_attrs and res_attrs.
func ParseFunction(p *asm.Parser, parts *ir.Parts) {
	ctx := p.Context()
	if p.At("public") || p.At("private") || p.At("nested") {
		asm.Set(parts, "sym_visibility", attr.StringOf(ctx, p.Keyword()))
	}
	asm.Set(parts, "sym_name", attr.StringOf(ctx, p.SymbolName()))
	s := parseSignature(p, parts, false, make([]asm.Argument, 0, 8))
	asm.Set(parts, "function_type", attr.TypeOf(types.FunctionOf(ctx, s.appendInputs(make([]ir.Type, 0, 8)), s.Results)))
	pos, extra := p.Pos(), new(ir.Parts)
	p.KeywordAttributes(extra)
	for _, a := range extra.Attributes {
		if a.Name == "sym_visibility" || a.Name == "sym_name" || a.Name == "function_type" {
			p.Failf(pos, "expected no %s among the attributes, since the syntax gives it", a.Name)
		}
	}
	parts.Attributes = append(parts.Attributes, extra.Attributes...)
	pos = p.Pos()
	body := s.ParseBody(p)
	if body.Empty() && p.Pos() != pos {
		p.Failf(pos, "expected a function's body to hold a block, found {}")
	}
	parts.Regions = append(parts.Regions, body)
}

// PrintFunction is the Print that goes with [ParseFunction].
func PrintFunction(p *asm.Printer, op *ir.Operation) {
	p.Print(" ")
	if v, ok := cmp.Or(op.Property("sym_visibility"), op.Attribute("sym_visibility")).(*attr.String); ok {
		p.Print(v.Value(), " ")
	}
	name, _ := symbol.Name(op)
	p.SymbolName(name)
	inputs, results := make([]ir.Type, 0, 8), make([]ir.Type, 0, 4)
	if t := functionType(op); t == nil {
		inputs, results = SignatureOf(op)
	} else { // as ParseFunction reads it, and with no allocation
		for i := range t.NumInputs() {
			inputs = append(inputs, t.Input(i))
		}
		for i := range t.NumResults() {
			results = append(results, t.Result(i))
		}
	}
	PrintSignature(p, op, inputs, results, false)
	p.KeywordAttributes(op, "sym_visibility", "sym_name", "function_type", "arg_attrs", "res_attrs")
	if body := op.Region(0); !body.Empty() {
		p.Print(" ")
		p.Region(body, asm.HideArguments)
	}
}

// A Signature is the arguments and results of a function or a call, as they were read.
type Signature struct {
	// Arguments either all have names, or none has.
	Arguments []asm.Argument
	// Variadic tells that ... followed the arguments.
	Variadic bool
	Results  []ir.Type
}

// ParseSignature reads a signature, in which ... is allowed if variadic is true:
//
//	((%name:)? type {…}?, …) (-> type | -> (type {…}?, …))?
//
// It puts the dictionaries, unless all are empty, in arg_attrs and res_attrs.
func ParseSignature(p *asm.Parser, parts *ir.Parts, variadic bool) Signature {
	return parseSignature(p, parts, variadic, nil)
}

func parseSignature(p *asm.Parser, parts *ir.Parts, variadic bool, room []asm.Argument) Signature {
	s := Signature{Arguments: room}
	onArguments, onResults := make([]*attr.Dictionary, 0, 8), make([]*attr.Dictionary, 0, 8)
	p.List("()", func() {
		if s.Variadic {
			p.Expected("nothing after ...")
		}
		if s.Variadic = variadic && p.Accept("..."); s.Variadic {
			return
		}
		if len(s.Arguments) > 0 && s.named() != p.AtOperand() {
			p.Expected("names on all the arguments or on none")
		}
		a := p.FunctionArgument()
		s.Arguments, onArguments = append(s.Arguments, a), append(onArguments, a.Attributes)
	})
	switch {
	case !p.Accept("->"):
	case !p.At("("):
		s.Results = []ir.Type{p.Type()}
	default:
		p.List("()", func() {
			var d *attr.Dictionary
			s.Results = append(s.Results, p.Type())
			if p.At("{") {
				d = asm.AttributeOf[*attr.Dictionary](p, "a dictionary")
			}
			onResults = append(onResults, d)
		})
	}
	asm.Set(parts, "arg_attrs", dictionaries(p.Context(), onArguments))
	asm.Set(parts, "res_attrs", dictionaries(p.Context(), onResults))
	return s
}

// dictionaries returns the array of the dictionaries, or nil if all are empty.
func dictionaries(ctx *ir.Context, list []*attr.Dictionary) ir.Attribute {
	if !slices.ContainsFunc(list, func(d *attr.Dictionary) bool { return d.Len() > 0 }) {
		return nil
	}
	elements := make([]ir.Attribute, len(list))
	for i, d := range list {
		elements[i] = cmp.Or(d, attr.DictionaryOf(ctx))
	}
	return attr.ArrayOf(ctx, elements...)
}

func (s Signature) named() bool { return len(s.Arguments) > 0 && s.Arguments[0].Name != asm.Operand{} }

// Inputs returns the types of the arguments.
func (s Signature) Inputs() []ir.Type { return s.appendInputs(make([]ir.Type, 0, len(s.Arguments))) }

func (s Signature) appendInputs(inputs []ir.Type) []ir.Type {
	for i := range s.Arguments {
		inputs = append(inputs, s.Arguments[i].Type)
	}
	return inputs
}

// ParseBody reads the function's region if one comes next, and otherwise returns
// an empty one. If the arguments have no names, the entry block's label gives them.
func (s Signature) ParseBody(p *asm.Parser) *ir.Region {
	switch {
	case !p.At("{"):
		return new(ir.Region)
	case s.named():
		return p.Region(s.Arguments...)
	}
	return p.Region()
}

// PrintSignature writes what [ParseSignature] reads, with op's arg_attrs and
// res_attrs. The arguments have names if op has a body. With no results it writes
// no arrow.
func PrintSignature(p *asm.Printer, op *ir.Operation, inputs, results []ir.Type, variadic bool) {
	onArguments, _ := op.Property("arg_attrs").(*attr.Array)
	onResults, _ := op.Property("res_attrs").(*attr.Array)
	p.Print("(")
	for i, t := range inputs {
		p.Comma(i)
		if op.NumRegions() > 0 && !op.Region(0).Empty() {
			p.Argument(op.Region(0).Entry().Arg(i), dictionaryAt(onArguments, i))
		} else {
			p.Print(t)
			p.Entries(dictionaryAt(onArguments, i).Entries())
		}
	}
	if variadic {
		p.Comma(len(inputs))
		p.Print("...")
	}
	p.Print(")")
	if len(results) < 2 && dictionaryAt(onResults, 0).Len() == 0 || len(results) == 0 {
		p.ArrowTypes(results)
		return
	}
	p.Print(" -> (")
	for i, t := range results {
		p.Comma(i)
		p.Print(t)
		p.Entries(dictionaryAt(onResults, i).Entries())
	}
	p.Print(")")
}
