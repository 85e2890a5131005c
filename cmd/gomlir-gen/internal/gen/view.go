package gen

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// views returns the file of the ops' typed views.
func (g *generator) views(ops []*op) *file {
	f := new(file)
	for _, o := range ops {
		g.subject = o.subject
		view := o.subject.ident + "Op"
		if g.declare(view) {
			g.viewDoc(f, o)
			f.line("type %s struct{ ir.View }", view)
		}
		if g.declare(view + ".OpName") {
			f.doc("OpName returns %q.", o.Name())
			f.line("func (%s) OpName() string { return %q }", view, o.Name())
		}
		for _, field := range o.fields {
			if g.declare(view + "." + field.ident) {
				doc, results, value := field.accessor()
				g.methods[view+"."+field.ident] = "() " + results
				f.doc("%s returns %s.", field.ident, doc)
				f.line("func (op %s) %s() %s { return %s }", view, field.ident, results, value)
			}
		}
		g.interfaceMethods(f, o)
	}
	return f
}

// viewFunction returns Go for define.Op.View. An instance of define.ViewOf would cost
// the compiler more.
func (o *op) viewFunction() string {
	return "func(op *ir.Operation) define.View { return " + o.subject.ident + "Op{op.View()} }"
}

var anchorPunctuation = strings.NewReplacer(".", "", ":", "")

func (g *generator) viewDoc(f *file, o *op) {
	f.doc("%sOp is a view of %s.", o.subject.ident, o.Name())
	if o.Format != "" {
		f.paragraph("Its syntax, in the notation of ODS, is")
		f.block(o.Format)
	}
	if g.Docs != "" {
		f.paragraph("See %s#%s.", g.Docs, strings.ToLower(anchorPunctuation.Replace(o.Name()+"-"+o.Class)))
	}
}

// accessor returns what the view's method for f returns: in words, as Go types,
// and as Go values.
func (f *field) accessor() (doc, results, value string) {
	doc = "the " + f.role.String() + choose(f.many(), "s ", " ") + f.name
	if f.role == property {
		return f.propertyAccessor(doc)
	}
	typ := map[role]string{result: "*ir.Value", operand: "*ir.Value", successor: "*ir.Block", region: "*ir.Region"}[f.role]
	method := exported(f.role.String(), "")
	switch {
	case f.position >= 0:
		return doc, typ, fmt.Sprintf("op.Op().%s(%d)", method, f.position)
	case f.arity == ods.VariadicOfVariadic:
		return doc + ", in groups", "[][]" + typ, fmt.Sprintf("define.OperandGroups(op.Op(), %q)", f.name)
	case f.many():
		return doc, "[]" + typ, fmt.Sprintf("define.%ss(op.Op(), %q)", method, f.name)
	}
	return doc + choose(f.arity == ods.Optional, ", or nil if it is absent", ""), typ, fmt.Sprintf("define.%s(op.Op(), %q)", method, f.name)
}

func (f *field) propertyAccessor(doc string) (_, results, value string) {
	s, attribute := f.storage, fmt.Sprintf("op.Op().Property(%q)", f.name)
	switch {
	case s.write == flagStorage.write:
		doc = "whether " + doc + " is set"
	case f.arity != ods.Optional:
	case f.defaultText != "":
		doc, attribute = doc+", or its default if it is absent", fmt.Sprintf("define.PropertyOrDefault(op.Op(), %q)", f.name)
	case s.nilable:
		doc += ", or nil if it is absent"
	default:
		return doc + ", and whether it is present", "(" + s.goType + ", bool)", fmt.Sprintf("stored.Optional(%s, %s)", attribute, s.reader())
	}
	return doc, s.goType, s.reading(attribute)
}
