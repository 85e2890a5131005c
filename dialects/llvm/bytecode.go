package llvm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// An encodedKind is a kind of attribute that bytecode stores parameter by parameter.
type encodedKind struct {
	name string
	// forms has a letter for each parameter, in their order: one of those below.
	forms string
}

const (
	numberForm            = 'n'
	optionalNumberForm    = 'N'
	numbersForm           = 'm'
	boolForm              = 'b'
	stringForm            = 's'
	attributeForm         = 'a'
	optionalAttributeForm = 'A'
	attributesForm        = 'l'
	// absentForm is not stored, so an attribute that has it is stored as text.
	absentForm = '-'
)

// encodedKinds is in the order of the codes.
var encodedKinds = [...]encodedKind{
	{"di_basic_type", "nsnn"},
	{"di_compile_unit", "anaAbnn-"},
	{"di_composite_type", "AbnAAnAAnnnAAAAl"},
	{"di_derived_type", "nAAnnnNA"},
	{"di_expression_elem", "nm"},
	{"di_expression", "l"},
	{"di_file", "ss"},
	{"di_global_variable", "AAAanabbn"},
	{"di_global_variable_expression", "aA"},
	{"di_imported_entity", "naaAnAl"},
	{"di_label", "aAAn"},
	{"di_lexical_block", "aAnn"},
	{"di_lexical_block_file", "aAn"},
	{"di_local_variable", "aAAnnnAn"},
	{"di_namespace", "AAb"},
	{"di_subprogram", "AbAAAAAAnnnAll"},
	{"di_subrange", "AAAA"},
	{"di_subroutine_type", "nl"},
	{"loop_annotation", "AAAAAAAAAAAAAAl"},
}

func writeAttribute(e define.Encoder, a ir.Attribute) bool {
	n := a.(define.Instance)
	name := strings.TrimPrefix(define.NameOf(n), "llvm.")
	code := slices.IndexFunc(encodedKinds[:], func(k encodedKind) bool { return k.name == name })
	if code < 0 {
		return false
	}
	e.Uint(uint64(code))
	for i, form := range encodedKinds[code].forms {
		if !writeParameter(e, form, define.ParameterOf(n, i)) {
			return false
		}
	}
	return true
}

func writeParameter(e define.Encoder, form rune, a ir.Attribute) bool {
	switch form {
	case numberForm:
		e.Uint(stored.Int[uint64](a))
	case optionalNumberForm:
		e.Uint(stored.Int[uint64](a)<<1 | uint64(stored.Count(a)))
	case boolForm:
		e.Bool(stored.Bool(a))
	case stringForm:
		e.Text(stored.String(a))
		return a == ir.Attribute(attr.StringOf(a.Context(), stored.String(a))) // it has no type
	case attributeForm:
		e.Attribute(a)
	case optionalAttributeForm:
		e.OptionalAttribute(a)
	case numbersForm, attributesForm:
		list := stored.As[*attr.Array](a)
		e.Bool(list.Len() > 0)
		if list.Len() > 0 {
			e.Uint(uint64(list.Len()))
		}
		for element := range list.Contents() {
			writeParameter(e, elementForm(form), element)
		}
	case absentForm:
		return a == nil
	}
	return true
}

func elementForm(list rune) rune {
	if list == numbersForm {
		return numberForm
	}
	return optionalAttributeForm
}

func readAttribute(d define.Decoder) ir.Attribute {
	code := d.Uint()
	if code >= uint64(len(encodedKinds)) {
		return nil
	}
	parameters := make([]ir.Attribute, 0, 16)
	for _, form := range encodedKinds[code].forms {
		parameters = append(parameters, readParameter(d, form))
	}
	return define.NewAttribute(d.Context(), Dialect, encodedKinds[code].name, parameters...)
}

func readParameter(d define.Decoder, form rune) ir.Attribute {
	switch ctx := d.Context(); form {
	case numberForm:
		return attr.I64(ctx, int64(d.Uint()))
	case optionalNumberForm:
		if packed := d.Uint(); packed&1 != 0 {
			return attr.I64(ctx, int64(packed>>1))
		}
	case boolForm:
		return attr.Bool(ctx, d.Bool())
	case stringForm:
		return attr.StringOf(ctx, d.Text())
	case attributeForm:
		return d.Attribute()
	case optionalAttributeForm:
		return d.OptionalAttribute()
	case numbersForm, attributesForm:
		if !d.Bool() {
			return nil
		}
		elements := make([]ir.Attribute, d.Count())
		for i := range elements {
			if elements[i] = readParameter(d, elementForm(form)); elements[i] == nil {
				d.Failf("expected an attribute in a list, found none")
			}
		}
		return attr.ArrayOf(ctx, elements...)
	}
	return nil
}
