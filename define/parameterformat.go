package define

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define/internal/grammar"
	"github.com/gomlir/gomlir/ir"
)

// A parameterFormat is the compiled format of a type or attribute.
type parameterFormat struct {
	declared  []Parameter
	variables []variable
	bound     []bool
	elements  sequence

	trailingComma bool
}

func compileParameterFormat(format string, trailingComma bool, declared []Parameter, variables []variable, directives map[string]Directive) (*parameterFormat, error) {
	f := &parameterFormat{declared: declared, variables: variables, bound: make([]bool, len(declared)), trailingComma: trailingComma}
	var err error
	if f.elements, err = (&compiler{subject: f, directives: directives}).compile(format); err != nil {
		return nil, fmt.Errorf("format: %w", err)
	}
	for i, p := range declared {
		if !f.bound[i] && !p.IsType {
			return nil, fmt.Errorf("field %s: the format does not have it", p.Name)
		}
	}
	return f, nil
}

func (f *parameterFormat) leaf(c *compiler, t grammar.Term, bind bool) (element, error) {
	switch {
	case t.Kind == grammar.Variable:
		i := slices.IndexFunc(f.declared, func(p Parameter) bool { return p.Name == t.Text })
		if i < 0 {
			return nil, fmt.Errorf("field %s: there is no parameter of that name", t.Text)
		}
		f.bound[i] = f.bound[i] || bind
		v := &f.variables[i]
		return &attribute{variable: v, index: i, slotIndex: i, mayBeLeftOut: !c.grouped && (v.Optional || v.fallback != nil)}, nil
	case t.Text == "qualified":
		return qualified(c, t, bind)
	case t.Text == "params":
		return f.list(c, false, [][]grammar.Term{{t}})
	case t.Text == "struct":
		return f.list(c, true, t.Parts)
	}
	return nil, fmt.Errorf("%s has no meaning in a type or attribute", t.Text)
}

func (f *parameterFormat) list(c *compiler, keyed bool, parts [][]grammar.Term) (element, error) {
	list := &parameterList{keyed: keyed, trailingComma: keyed && f.trailingComma}
	terms := slices.Concat(parts...)
	if len(terms) == 1 && terms[0].Text == "params" && terms[0].Kind == grammar.Directive {
		terms = nil
		for _, p := range f.declared {
			if !p.IsType {
				terms = append(terms, grammar.Term{Kind: grammar.Variable, Text: p.Name})
			}
		}
	}
	for _, t := range terms {
		inner := compiler{subject: f, directives: c.directives, grouped: true}
		e, err := inner.element(t)
		if err != nil {
			return nil, err
		}
		a, ok := e.element.(*attribute)
		if directive, isCustom := e.element.(*custom); isCustom && len(directive.own) > 0 {
			a, ok = directive.own[0].(*attribute)
		}
		if !ok {
			return nil, fmt.Errorf("%s is not a parameter", t.Text)
		}
		list.members = append(list.members, member{e.element, a})
	}
	return list, nil
}

func (f *parameterFormat) parse(p *asm.Parser) []ir.Attribute {
	r := &reading{Parser: p, slots: make([]Slot, len(f.declared))}
	f.elements.parse(r)
	parameters := make([]ir.Attribute, len(r.slots))
	for i := range parameters {
		parameters[i] = r.slots[i].Attribute
	}
	return parameters
}

func (f *parameterFormat) print(p *asm.Printer, parameters []ir.Attribute) {
	f.elements.print(writing{Printer: p, parameters: parameters})
}

func (f *parameterFormat) starts(p *asm.Parser) bool {
	for elements := f.elements; len(elements) > 0; {
		switch e := elements[0].element.(type) {
		case literal:
			return p.At(string(e))
		case *attribute:
			return e.starts(p)
		case *group:
			elements = e.branches[0]
		default:
			elements = elements[1:]
		}
	}
	return false
}

// A parameterList is params, or with keyed set, struct(…).
type parameterList struct {
	members              []member
	keyed, trailingComma bool
}

// A member is a parameter, with the element that writes it.
type member struct {
	element
	parameter *attribute
}

func (m member) required() bool { return !m.parameter.Optional && m.parameter.fallback == nil }

func (l *parameterList) try(r *reading) bool { return consumes(r, l) }

func (l *parameterList) present(w writing) bool {
	return slices.ContainsFunc(l.members, func(m member) bool { return m.parameter.present(w) })
}

func (l *parameterList) print(w writing) {
	n := 0
	for _, m := range l.members {
		if m.required() || m.parameter.present(w) {
			w.Comma(n)
			if l.keyed {
				w.Print(m.parameter.Name, " = ")
			}
			m.print(w)
			n++
		}
	}
}

func (l *parameterList) parse(r *reading) {
	pos, seen := r.Pos(), make([]bool, len(l.members))
	for i, more := 0, !l.keyed || r.AtKeyword(); more && len(l.members) > 0; i++ {
		switch {
		case l.keyed:
			l.parseKeyed(r, seen)
		case l.members[i].required():
			seen[i] = tryIf(true, r, l.members[i])
		case !l.members[i].try(r):
			more = i+1 < len(l.members)
			continue
		}
		if l.trailingComma {
			more = r.Accept(",") && r.AtKeyword()
		} else {
			more = i+1 < len(l.members) && r.Accept(",")
		}
	}
	for i, m := range l.members {
		if !seen[i] && m.required() {
			r.Failf(pos, "expected the parameter %s, which is missing", m.parameter.Name)
		}
	}
}

func (l *parameterList) parseKeyed(r *reading, seen []bool) {
	pos, key := r.Pos(), r.Keyword()
	i := slices.IndexFunc(l.members, func(m member) bool { return m.parameter.Name == key })
	if i < 0 {
		r.Failf(pos, "there is no parameter named %.60s", key)
	}
	if seen[i] {
		r.Failf(pos, "the parameter %s is given twice", key)
	}
	seen[i] = true
	r.Expect("=")
	l.members[i].parse(r)
}
