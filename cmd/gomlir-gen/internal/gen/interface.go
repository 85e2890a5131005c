package gen

import (
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// ownInterfaces returns the interfaces among some traits that are not MLIR's.
func (g *generator) ownInterfaces(traits []ods.Trait) []ods.Trait {
	return slices.DeleteFunc(slices.Clone(traits), func(t ods.Trait) bool {
		owner := g.owner(t.Class)
		return !t.Interface || g.upstream || coreInterfaces[t.Class] || owner != g.Dialect && slices.Contains(Upstream, owner)
	})
}

// opMarker returns the name of the method that the views of an interface's ops have.
func opMarker(class string) string {
	_, name := ods.Split(class)
	return "Is" + exported(name, "")
}

// isPlainFunction reports whether o has the fields of func.func that define.FunctionLike needs.
func (o *op) isPlainFunction() bool {
	f := o.field("function_type")
	return o.Trait("FunctionOpInterface") != nil && len(o.Regions) == 1 && f != nil && f.arity == ods.Single && f.goType() == "*types.Function"
}

// interfaceMethods writes the markers of the op's interfaces, and the methods of package
// define's where the op has the usual fields for them.
func (g *generator) interfaceMethods(f *file, o *op) {
	view := o.subject.ident + "Op"
	method := func(name, doc, signature, body string) {
		if g.declared[view+"."+name] == "" && g.declare(view+"."+name) {
			f.doc("%s %s.", name, doc)
			f.line("func (op %s) %s%s {%s}", view, name, signature, body)
		}
	}
	for _, t := range g.ownInterfaces(o.Traits) {
		method(opMarker(t.Class), "marks the op, and does nothing", "()", "")
	}
	if o.isPlainFunction() {
		method("Signature", "implements [define.Function]", "() (inputs, results []ir.Type)",
			"\nif t := op."+o.field("function_type").ident+"(); t != nil {\nreturn t.Inputs(), t.Results()\n}\nreturn nil, nil\n")
	}
	callee, operands := o.field("callee"), o.with(operand)
	if o.Trait("CallOpInterface") != nil && !g.upstream && callee != nil && callee.role == property && len(operands) == 1 && operands[0].arity == ods.Variadic {
		method("CallTarget", "implements [define.Call]", "() (*attr.SymbolRef, *ir.Value)", "\nreturn stored.As[*attr.SymbolRef](op.Op().Property(\"callee\")), nil\n")
		method("CallArguments", "implements [define.Call]", "() []*ir.Value", " return op.Op().Operands() ")
	}
}

// A goInterface is an ODS interface, with the Go types that implement it.
type goInterface struct {
	ods.Trait
	base, marker, how string
	members           []string
}

// interfaceFile returns the file of the Go interfaces.
func (g *generator) interfaceFile(ops []*op) *file {
	all := map[string]*goInterface{}
	add := func(member string, i goInterface) {
		if all[i.Class] == nil {
			all[i.Class] = &i
		}
		all[i.Class].members = append(all[i.Class].members, member)
	}
	for _, o := range ops {
		for _, t := range g.ownInterfaces(o.Traits) {
			add(o.subject.ident+"Op", goInterface{t, "define.View", opMarker(t.Class), "Ask an op for it with [define.As]", nil})
		}
	}
	for _, d := range g.generatedDefs(slices.Concat(g.dialect.Types, g.dialect.Attrs)) {
		for _, t := range g.ownInterfaces(d.Traits) {
			if !silentTraits[traitName(t.Class)] {
				add(g.defName(d), goInterface{t, choose(d.IsType, "ir.Type", "ir.Attribute"), markerName(t.Class), "Ask for it with a type assertion", nil})
			}
		}
	}
	f := new(file)
	for _, class := range slices.Sorted(maps.Keys(all)) {
		g.goInterface(f, all[class])
	}
	return f
}

// goInterface writes an interface with those of its methods that all its members have alike.
func (g *generator) goInterface(f *file, i *goInterface) {
	_, class := ods.Split(i.Class)
	wanted := identifier(exported(class, ""))
	g.subject = subject{name: "interface " + i.Class}
	name := g.rename("", g.taken.claim([]string{wanted, wanted + "Interface"}))
	if !g.declare(name) {
		return
	}
	f.doc("%s is the interface %s. %s.", name, i.Class, i.how)
	f.line("type %s interface {\n%s\n%s()", name, i.base, i.marker)
	written := namespace{i.marker: true, "Op": true, "String": true, "Context": true}
	for _, getter := range i.AllMethods {
		method := identifier(methodName(getter))
		signatures := slices.Compact(mapped(i.members, func(member string) string { return g.signatureOf(member + "." + method) }))
		switch {
		case written[method]:
		case len(signatures) == 1 && signatures[0] != "":
			f.line("%s%s", method, signatures[0])
		default:
			g.needUnless(true, "method", name+"."+method, i.Class+"::"+getter)
		}
		written[method] = true
	}
	f.line("}")
}

// signatureOf returns the types of the parameters and results of Type.Method, or "" if
// there is none.
func (g *generator) signatureOf(method string) string {
	signature := g.own.signature(method)
	if signature == nil {
		return g.methods[method]
	}
	typesOf := func(fields *ast.FieldList) (list []string) {
		for i := 0; fields != nil && i < len(fields.List); i++ {
			list = append(list, slices.Repeat([]string{g.spellHandWritten(fields.List[i].Type)}, max(len(fields.List[i].Names), 1))...)
		}
		return list
	}
	results := typesOf(signature.Results)
	return "(" + strings.Join(typesOf(signature.Params), ", ") + ") " + choose(len(results) > 1, "("+strings.Join(results, ", ")+")", strings.Join(results, ""))
}
