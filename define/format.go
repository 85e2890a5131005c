package define

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define/internal/grammar"
	"github.com/gomlir/gomlir/internal/base/core"
)

// A compiler turns the terms of a format into elements. It has what the formats
// of ops and of parameters share, and leaves the rest to its subject.
type compiler struct {
	subject    subject
	directives map[string]Directive
	spacing
	ofOp    bool
	grouped bool // within an optional group or clause
	// handWritten tells that a directive has been met which may leave something out.
	handWritten bool
}

// A subject is what a format is for.
type subject interface {
	// leaf compiles a variable, or a directive that is particular to the subject.
	// If bind is false it only refers to a field that is written elsewhere.
	leaf(c *compiler, t grammar.Term, bind bool) (element, error)
}

// spacing decides where a format has spaces. As in MLIR, that depends on the
// order of the terms alone, not on which optional ones are there.
type spacing struct{ tight, afterPunctuation bool }

func (s *spacing) beforeLiteral(text string) bool {
	space := !s.tight
	if len(text) == 1 && s.afterPunctuation {
		space = space && !strings.ContainsAny(text, ">)}],")
	} else if len(text) == 1 {
		space = space && !strings.ContainsAny(text, "<>(){}[],")
	}
	s.tight = len(text) == 1 && strings.ContainsAny(text, "<({[")
	s.afterPunctuation = text[0] != '_' && !core.IsLetter(text[0])
	return space
}

func (s *spacing) beforeField() bool {
	space := !s.tight || !s.afterPunctuation
	*s = spacing{}
	return space
}

// afterWhitespace, like a group, spaces a little differently in an op's format.
func (c *compiler) afterWhitespace(text string) {
	switch {
	case text == "":
		c.spacing = spacing{tight: true, afterPunctuation: true}
	case !c.ofOp:
		c.tight = true
	case text == " ":
		c.spacing = spacing{tight: true}
	}
}

func (c *compiler) compile(format string) (sequence, error) {
	terms, err := grammar.Parse(format)
	if err != nil {
		return nil, err
	}
	return c.sequence(terms)
}

func (c *compiler) sequence(terms []grammar.Term) (list sequence, err error) {
	for _, t := range terms {
		e, err := c.element(t)
		if err != nil {
			return nil, err
		}
		list = append(list, e)
	}
	return list, nil
}

func (c *compiler) element(t grammar.Term) (placed, error) {
	switch {
	case t.Kind == grammar.Literal && (t.Text == "" || t.Text == " " || t.Text == `\n` || t.Text == "\n"):
		c.afterWhitespace(t.Text)
		return placed{element: whitespace(t.Text)}, nil
	case t.Kind == grammar.Literal:
		return placed{literal(t.Text), c.beforeLiteral(t.Text)}, nil
	case t.Kind == grammar.Group:
		g, err := c.group(t)
		return placed{element: g}, err
	case t.Kind == grammar.Directive && t.Text == "oilist":
		list, err := c.clauses(t)
		return placed{element: list}, err
	case t.Kind == grammar.Directive && t.Text == "custom":
		e, err := c.custom(t)
		return placed{e, c.beforeField()}, err
	}
	e, err := c.subject.leaf(c, t, true)
	if _, spaced := e.(*dictionary); spaced {
		c.afterPunctuation = false
		return placed{element: e}, err
	}
	return placed{e, c.beforeField()}, err
}

// flag compiles a term that stands only for being there: a unit property that is
// the anchor of a group or the whole of a clause. It returns nil for any other.
func (c *compiler) flag(t grammar.Term) element {
	if t.Kind == grammar.Variable {
		if e, _ := c.subject.leaf(c, t, false); e != nil {
			if a, ok := e.(*attribute); ok && a.isFlag {
				_, _ = c.subject.leaf(c, t, true) // it compiled just above
				return flag{a}
			}
		}
	}
	return nil
}

func (c *compiler) group(t grammar.Term) (*group, error) {
	defer func(outer bool) { c.grouped = outer }(c.grouped)
	c.grouped = true
	g, before := new(group), c.spacing
	for branch, terms := range t.Parts {
		if !c.ofOp {
			c.spacing = before
		}
		for i, term := range terms {
			var e placed
			if term.Anchor && (i > 0 || branch > 0) {
				e.element = c.flag(term)
			}
			if e.element == nil {
				var err error
				if e, err = c.element(term); err != nil {
					return nil, err
				}
			}
			g.branches[branch] = append(g.branches[branch], e)
			if term.Anchor {
				g.anchor, g.inverted = e.element, branch > 0
			}
		}
	}
	g.first = slices.IndexFunc(g.branches[0], func(e placed) bool { _, blank := e.element.(whitespace); return !blank })
	if g.anchor == nil || g.first < 0 {
		return nil, errors.New("an optional group needs a first element, and an anchor marked ^")
	}
	return g, nil
}

func (c *compiler) clauses(t grammar.Term) (clauses, error) {
	defer func(outer bool) { c.grouped = outer }(c.grouped)
	c.grouped = true
	var list clauses
	for _, terms := range t.Parts {
		if len(terms) == 0 || terms[0].Kind != grammar.Literal {
			return nil, errors.New("each clause of an oilist must begin with a literal")
		}
		var only element
		if len(terms) == 2 {
			if only = c.flag(terms[1]); only != nil {
				terms = terms[:1]
			}
		}
		clause, err := c.sequence(terms)
		if err != nil {
			return nil, err
		}
		if only != nil {
			clause = append(clause, placed{element: only})
		}
		list = append(list, clause)
	}
	return list, nil
}

func (c *compiler) custom(t grammar.Term) (*custom, error) {
	e := &custom{Directive: c.directives[t.Custom]}
	if e.Parse == nil && t.Custom == "DynamicIndexList" {
		e.Directive = indexList()
	}
	c.handWritten = c.handWritten || t.Custom != "DynamicIndexList" || len(t.Parts) > 2 || c.directives[t.Custom].Parse != nil
	if e.Parse == nil || e.Print == nil {
		return nil, fmt.Errorf("the dialect has no directive %s", t.Custom)
	}
	for _, part := range t.Parts {
		term, err := only(part)
		if err != nil {
			return nil, err
		}
		isRef := term.Kind == grammar.Directive && term.Text == "ref"
		if isRef {
			if term, err = only(term.Parts[0]); err != nil {
				return nil, err
			}
		}
		var given element = text(term.Text)
		if term.Kind != grammar.Quoted {
			if given, err = c.subject.leaf(c, term, !isRef); err != nil {
				return nil, err
			}
		}
		a, ok := given.(argument)
		if !ok {
			return nil, fmt.Errorf("%s cannot be an argument of custom<%s>", term.Text, t.Custom)
		}
		e.arguments = append(e.arguments, a)
		if !isRef {
			e.own = append(e.own, a)
		}
	}
	return e, nil
}

func only(terms []grammar.Term) (grammar.Term, error) {
	if len(terms) != 1 {
		return grammar.Term{}, fmt.Errorf("expected one term as a directive's argument, found %d", len(terms))
	}
	return terms[0], nil
}
