package define

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gomlir/gomlir/define/internal/grammar"
)

// An opFormat is the compiled format of an op.
type opFormat struct {
	*opDef
	elements sequence
	base     [fieldKinds + 1]int // the first slot of each kind, which is for the whole list

	bound, typed  map[field]bool // the fields whose values, and whose types, it writes
	all, allTyped [fieldKinds]bool
	dictionary    bool
	propertyDict  bool
	hidden        []bool // the properties that no dictionary writes
	steps         []step // that find the types which it leaves out
	infersResults bool

	irregular bool     // whether an op reads back depends on more than its pattern
	sound     patterns // of ops that have read back
}

func (d *opDef) compileFormat() (*opFormat, error) {
	d.formatOnce.Do(func() {
		if d.Format != "" && d.Parse == nil {
			f := &opFormat{opDef: d, bound: make(map[field]bool), typed: make(map[field]bool)}
			if d.formatErr = f.compile(); d.formatErr == nil {
				d.format = f
			}
		}
	})
	return d.format, d.formatErr
}

func (f *opFormat) compile() (err error) {
	for kind, n := range [...]int{len(f.Operands), len(f.Results), len(f.properties), len(f.Regions), len(f.Successors)} {
		f.base[kind+1] = f.base[kind] + 1 + n
	}
	c := &compiler{subject: f, ofOp: true, directives: f.dialect.Directives}
	if f.elements, err = c.compile(f.Format); err != nil {
		return fmt.Errorf("format: %w", err)
	}
	if !f.dictionary {
		return errors.New("format: it has no attr-dict")
	}
	known := make(map[field]bool)
	for kind := range fieldKinds {
		f.all[kind], f.allTyped[kind] = f.bound[field{kind, wholeList}], f.typed[field{kind, wholeList}]
	}
	for _, v := range f.fields {
		known[v] = f.typed[v] || f.allTyped[v.kind]
	}
	f.infersResults = f.Infer != nil && !f.allTyped[resultField]
	for _, v := range f.results.all() {
		f.infersResults = f.infersResults && !f.typed[v]
	}
	f.steps = f.plan(known)
	f.irregular = c.handWritten || f.infersResults && f.Compatible != nil ||
		slices.ContainsFunc(f.Operands, func(v Value) bool { return v.GroupedBy != "" })
	if err := f.checkComplete(known); err != nil {
		return err
	}
	f.hide()
	return nil
}

func (f *opFormat) checkComplete(known map[field]bool) error {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(f.fields)) {
		switch v := f.fields[name]; {
		case v.kind != propertyField && v.kind != resultField && !f.bound[v] && !f.all[v.kind]:
			faults = append(faults, fmt.Errorf("field %s: the format does not have it", name))
		case v.kind <= resultField && !known[v] && (v.kind == operandField || !f.infersResults):
			faults = append(faults, fmt.Errorf("field %s: the format does not have its type, which nothing else gives", name))
		}
	}
	return errors.Join(faults...)
}

// hide finds the properties that the rest of the format writes or implies.
func (f *opFormat) hide() {
	f.hidden = make([]bool, len(f.properties))
	for i := range f.properties {
		f.hidden[i] = f.bound[field{propertyField, i}]
	}
	if f.operands.sizing == BySegments {
		f.hidden[f.operands.sizesAt] = !f.all[operandField]
	}
	if f.results.sizing == BySegments {
		f.hidden[f.results.sizesAt] = !f.allTyped[resultField]
	}
	for _, v := range f.Operands {
		if v.GroupedBy != "" {
			f.hidden[f.fields[v.GroupedBy].index] = true
		}
	}
}

func (f *opFormat) slotOf(v field) int { return f.base[v.kind] + 1 + v.index }

// fieldOf returns the field that a term names: $name, or a word such as results.
func (f *opFormat) fieldOf(t grammar.Term) (field, error) {
	if t.Kind == grammar.Variable {
		if v, ok := f.fields[t.Text]; ok {
			return v, nil
		}
		return field{}, fmt.Errorf("field %s: the op has no field of that name", t.Text)
	}
	for kind := range fieldKinds {
		if t.Kind == grammar.Directive && t.Text == kind.String()+"s" {
			return field{kind, wholeList}, nil
		}
	}
	return field{}, fmt.Errorf("%s has no meaning here", t.Text)
}

func (f *opFormat) leaf(c *compiler, t grammar.Term, bind bool) (element, error) {
	if t.Kind == grammar.Directive {
		switch t.Text {
		case "attr-dict", "attr-dict-with-keyword", "prop-dict":
			isProperties := t.Text == "prop-dict"
			f.dictionary, f.propertyDict = f.dictionary || !isProperties, f.propertyDict || isProperties
			return &dictionary{f, isProperties, t.Text == "attr-dict-with-keyword"}, nil
		case "qualified":
			return qualified(c, t, bind)
		case "type":
			return f.typesOf(t.Parts[0], bind)
		case "functional-type":
			if len(t.Parts) != 2 {
				return nil, errors.New("functional-type needs two arguments")
			}
			inputs, err := f.typesOf(t.Parts[0], bind)
			results, other := f.typesOf(t.Parts[1], bind)
			return &signature{inputs, results}, errors.Join(err, other)
		}
	}
	v, err := f.fieldOf(t)
	if err != nil {
		return nil, err
	}
	if bind && f.bound[v] {
		return nil, fmt.Errorf("field %s: the format has it twice", t.Text)
	}
	f.bound[v] = f.bound[v] || bind
	switch at := f.placeOf(v); v.kind {
	case operandField:
		return &operands{at}, nil
	case propertyField:
		p := &f.properties[v.index]
		return &attribute{variable: p, index: v.index, slotIndex: at.slotIndex, mayBeLeftOut: p.Optional && !c.grouped}, nil
	case regionField:
		return &regions{at}, nil
	case successorField:
		return &successors{at}, nil
	}
	return nil, fmt.Errorf("field %s: a format has only the type of a result", t.Text)
}

func (f *opFormat) placeOf(v field) place {
	at := place{def: f.opDef, field: v, slotIndex: f.slotOf(v), arity: f.arity(v)}
	if v.kind == operandField && v.index != wholeList {
		at.groupedBy = f.Operands[v.index].GroupedBy
	}
	return at
}

func (f *opFormat) typesOf(terms []grammar.Term, bind bool) (*typeList, error) {
	t, err := only(terms)
	if err != nil {
		return nil, err
	}
	if t.Kind == grammar.Directive && t.Text == "ref" {
		return f.typesOf(t.Parts[0], false)
	}
	v, err := f.fieldOf(t)
	if err != nil {
		return nil, err
	}
	if v.kind > resultField {
		return nil, fmt.Errorf("field %s: only operands and results have a type(…)", t.Text)
	}
	f.typed[v] = f.typed[v] || bind
	e := &typeList{place: f.placeOf(v)}
	if e.arity == Single {
		e.stripped = f.valuesOfKind(v.kind).fields[v.index].Stripped
	}
	return e, nil
}

func qualified(c *compiler, t grammar.Term, bind bool) (element, error) {
	inner, err := only(t.Parts[0])
	if err != nil {
		return nil, err
	}
	e, err := c.subject.leaf(c, inner, bind)
	switch e := e.(type) {
	case *attribute:
		e.qualified = true
	case *typeList:
		e.stripped = ""
	}
	return e, err
}
