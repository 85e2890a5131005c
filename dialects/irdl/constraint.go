package irdl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A constraint is the result of one op of a definition.
type constraint struct {
	form form
	args []*constraint

	literal         int    // of irdl.is, among its dialect's
	base, otherBase string // as "!builtin.integer"; a sketch may mean either of two
	bases           bases

	blocks       int  // of a region, or 0 for any number
	hasArguments bool // args are those of a region's entry block
}

type form uint8

const (
	anyForm form = iota
	isForm
	baseForm
	parametricForm
	anyOfForm
	allOfForm
	regionForm
)

// bases are what a constraint may accept, as far as irdl.any_of must know. The first of its
// alternatives that holds is never taken back, so the base must decide between them.
type bases struct {
	all        bool
	parametric []*kind
}

// unite sets b to the bases of some alternatives, and reports whether those differ.
func (b *bases) unite(alternatives []*constraint) bool {
	seen := map[*kind]bool{}
	for _, c := range alternatives {
		if c.bases.all {
			return false
		}
		for _, k := range c.bases.parametric {
			if seen[k] {
				return false
			}
			seen[k], b.parametric = true, append(b.parametric, k)
		}
	}
	return true
}

// A matching is what the variables of one op, type or attribute stand for so far. A type is
// held as an attribute.
type matching struct {
	literals []ir.Attribute
	sketch   bool
	bound    map[*constraint]ir.Attribute
	trail    []*constraint // in the order of their binding
	steps    int
}

// maxSteps bounds the work for one value, since alternatives that share constraints can
// take exponential time.
const maxSteps = 1 << 20

// check returns an error that says why a does not satisfy c, if it does not.
func (m *matching) check(c *constraint, a ir.Attribute) error {
	if m.bound == nil || m.sketch { // a sketch means no two values to be the same
		m.bound, m.trail = map[*constraint]ir.Attribute{}, nil
	}
	m.steps = 0
	switch failed, found := m.match(c, a); {
	case failed == nil:
		return nil
	case m.steps > maxSteps:
		return errors.New("its constraint has too many alternatives to try")
	default:
		return fmt.Errorf("expected %s, found %v", m.describe(failed, 0), found)
	}
}

// match binds c to a, or else returns the constraint that fails and the part of a that it fails on.
func (m *matching) match(c *constraint, a ir.Attribute) (failed *constraint, found ir.Attribute) {
	m.steps++
	switch earlier := m.bound[c]; {
	case earlier == a:
		return nil, nil
	case earlier != nil, m.steps > maxSteps:
		return c, a
	}
	failed, found = m.satisfy(c, a)
	if failed == nil {
		m.bound[c], m.trail = a, append(m.trail, c)
	}
	return failed, found
}

func (m *matching) satisfy(c *constraint, a ir.Attribute) (failed *constraint, found ir.Attribute) {
	switch c.form {
	case isForm:
		if a != m.literals[c.literal] {
			return c, a
		}
	case baseForm:
		if !hasBase(a, c.base) && !hasBase(a, c.otherBase) {
			return c, a
		}
	case parametricForm:
		if !hasBase(a, c.base) || len(c.bases.parametric[0].parameters) != len(c.args) {
			return c, a
		}
		for i := 0; i < len(c.args) && failed == nil; i++ {
			failed, found = m.match(c.args[i], define.ParameterOf(instanceIn(a), i))
		}
	case allOfForm:
		for i := 0; i < len(c.args) && failed == nil; i++ {
			failed, found = m.match(c.args[i], a)
		}
	case anyOfForm:
		if !slices.ContainsFunc(c.args, func(alternative *constraint) bool { return m.try(alternative, a) }) {
			return c, a
		}
	case anyForm, regionForm:
	}
	return failed, found
}

// try is match for an alternative, which binds nothing unless it holds.
func (m *matching) try(c *constraint, a ir.Attribute) bool {
	before := len(m.trail)
	if failed, _ := m.match(c, a); failed == nil {
		return true
	}
	for _, undone := range m.trail[before:] {
		delete(m.bound, undone)
	}
	m.trail = m.trail[:before]
	return false
}

// instanceIn returns the dialect's attribute that a is, or the dialect's type that it holds.
func instanceIn(a ir.Attribute) define.Instance {
	if t, ok := a.(*attr.Type); ok {
		return t.Value().(define.Instance)
	}
	return a.(define.Instance)
}

// describe says what satisfies c, given what is bound.
func (m *matching) describe(c *constraint, depth int) string {
	const deepest, widest = 2, 6
	switch {
	case m.bound[c] != nil:
		return fmt.Sprintf("%v, as in another place with the same constraint", m.bound[c])
	case c.form == isForm:
		return m.literals[c.literal].String()
	case c.form == baseForm:
		return "a " + cmp.Or(c.otherBase, c.base)
	case c.form == parametricForm:
		return fmt.Sprintf("a %s with %s", c.base, core.Counted(len(c.args), "suitable parameter"))
	case c.form == anyForm:
		return "anything"
	case depth == deepest:
		return "…"
	}
	var parts []string
	for _, arg := range c.args[:min(len(c.args), widest)] {
		parts = append(parts, m.describe(arg, depth+1))
	}
	if len(c.args) > widest {
		parts = append(parts, "…")
	}
	text := strings.Join(parts, map[form]string{anyOfForm: " or ", allOfForm: " and "}[c.form])
	if depth > 0 {
		return "(" + text + ")"
	}
	return text
}
