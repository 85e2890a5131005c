package core

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A subject is what can have an alias: a node, or else a location.
type subject struct {
	node     *Header
	location Location
}

// An alias is what is known of one subject met in a file.
type alias struct {
	subject
	name     string // "" if the subject is written in full
	depth    int    // more than that of every alias that its definition uses
	deferred bool   // used only by ops' locations, so defined at the end of the file
	defined  bool
	parts    []*alias
}

func (a *alias) isType() bool {
	if a.node == nil {
		return false
	}
	_, ok := a.node.self().(Type)
	return ok
}

// Aliases are the aliases of one file, in the order of their definitions.
type Aliases struct {
	of    map[subject]*alias
	order []*alias
}

// A survey is the state of the dry run that finds a file's aliases.
type survey struct {
	Aliases
	parent   *alias
	deferred bool
	noted    *Mentions // if it is set, what is met goes there, and is not yet looked into
}

// Mentions are what a part of a file has written that may use an alias, in order. With
// them the parts can be surveyed side by side.
type Mentions []mention

type mention struct {
	subject
	elision  Elision
	deferred bool
}

func newSurveyor(like *Writer) *Writer {
	w := NewWriter(io.Discard)
	w.ElideAbove, w.survey = like.ElideAbove, new(survey)
	return w
}

// FindMentions calls write with a Writer that discards its text, as [FindAliases] does.
func FindMentions(like *Writer, write func(*Writer)) (found Mentions) {
	w := newSurveyor(like)
	w.survey.noted = &found
	write(w)
	return found
}

// Mention has the effect on w, which is surveying, of writing the part again.
func (w *Writer) Mention(part Mentions) {
	outer := w.Elision
	for _, m := range part {
		w.Elision, w.survey.deferred = m.elision, m.deferred
		w.visit(m.subject)
	}
	w.Elision, w.survey.deferred = outer, false
}

// FindAliases calls write with a Writer that discards its text, and gives an
// alias to everything written there that asks for one. The order of the calls
// decides the numbering.
func FindAliases(like *Writer, write func(*Writer)) *Aliases {
	w := newSurveyor(like)
	w.survey.of = make(map[subject]*alias)
	write(w)

	found := &Aliases{of: make(map[subject]*alias), order: w.survey.order}
	typesFirst := func(a *alias) int {
		if a.isType() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(found.order, func(a, b *alias) int {
		return cmp.Or(a.depth-b.depth, typesFirst(a)-typesFirst(b), strings.Compare(a.name, b.name))
	})
	counts, taken := make(map[string]int), make(map[string]bool)
	for _, a := range found.order {
		base := a.name
		for a.name = numbered(base, counts[base]); taken[a.name]; a.name = numbered(base, counts[base]) {
			counts[base]++
		}
		counts[base]++
		taken[a.name] = true
		found.of[a.subject] = a
	}
	return found
}

// numbered makes the nth name from base, keeping the number apart from a digit.
func numbered(base string, n int) string {
	switch {
	case n == 0:
		return base
	case IsDigit(base[len(base)-1]):
		return base + "_" + strconv.Itoa(n)
	}
	return base + strconv.Itoa(n)
}

// Surveying reports whether the text is discarded, so that all but the nodes
// within a node can be skipped.
func (w *Writer) Surveying() bool { return w.survey != nil }

// IsIntricate reports whether n asks for an alias, or is a type that may hold itself.
func IsIntricate(n Node) bool {
	_, isType := n.(Type)
	h := n.header()
	return isType && h.syntax.Freehand || h.syntax.Alias != nil && h.syntax.Alias(h.self()) != ""
}

// UseAliases makes w write aliases in place of what they stand for.
func (w *Writer) UseAliases(a *Aliases) { w.aliases = a }

// Alias writes the alias of n, and reports whether that is all n needs.
func (w *Writer) Alias(n Node) bool {
	if w.survey == nil && w.aliases == nil {
		return w.StandIn != nil && w.StandIn(n)
	}
	if !MayUseAliases(n) {
		return w.survey != nil
	}
	if l, ok := n.(interface{ location() Location }); ok {
		return w.alias(subject{location: l.location()})
	}
	return w.alias(subject{node: n.header()})
}

func (w *Writer) alias(s subject) bool {
	if w.survey != nil {
		w.visit(s)
		return true
	}
	if w.aliases == nil {
		return false
	}
	a := w.aliases.of[s]
	if a == nil || !a.defined && !w.trailing {
		return false // a recursive type, or an unregistered op's property, may come before the definition
	}
	w.aliasName(a)
	return true
}

func (w *Writer) aliasName(a *alias) {
	if a.isType() {
		w.Byte('!')
	} else {
		w.Byte('#')
	}
	w.Text(a.name)
}

func (w *Writer) visit(s subject) {
	sv := w.survey
	if sv.noted != nil {
		*sv.noted = append(*sv.noted, mention{s, w.Elision, sv.deferred})
		return
	}
	a, seen := sv.of[s]
	if !seen {
		a = &alias{subject: s, name: s.aliasName(), deferred: sv.deferred}
		sv.of[s] = a
		if a.name != "" {
			a.depth = 1
			sv.order = append(sv.order, a)
		}
		parent := sv.parent
		sv.parent = a
		w.inFull(s)
		sv.parent = parent
		deepest := 0
		for _, part := range a.parts {
			deepest = max(deepest, part.depth)
		}
		if deepest > 0 {
			a.depth = deepest + 1
		}
	} else if !sv.deferred {
		a.hasten()
	}
	if sv.parent != nil && a.depth > 0 {
		sv.parent.parts = append(sv.parent.parts, a)
	}
}

// hasten moves a's definition, and those that it uses, to the top of the file.
func (a *alias) hasten() {
	if a.deferred {
		a.deferred = false
		for _, part := range a.parts {
			part.hasten()
		}
	}
}

func (s subject) aliasName() string {
	switch {
	case s.node == nil:
		return "loc"
	case s.node.syntax.Alias == nil:
		return ""
	}
	name := s.node.syntax.Alias(s.node.self())
	if name == "" {
		return ""
	}
	return Sanitize(name, "$_-")
}

// Sanitize makes a name that can follow a sigil. It keeps letters, digits and
// the given punctuation, and does not begin with a digit.
func Sanitize(name, punctuation string) string {
	out := make([]byte, 0, 32)
	for _, c := range []byte(name) {
		switch {
		case IsLetter(c) || IsDigit(c) || strings.IndexByte(punctuation, c) >= 0:
			out = append(out, c)
		case c == ' ':
			out = append(out, '_')
		default:
			out = append(out, strings.ToUpper(strconv.FormatUint(uint64(c), 16))...)
		}
	}
	if IsDigit(out[0]) {
		return "_" + string(out)
	}
	if string(out) == name {
		return name
	}
	return string(out)
}

func (w *Writer) inFull(s subject) {
	if s.node == nil {
		w.LocationInFull(s.location)
	} else {
		s.node.syntax.Write(w, s.node.self())
	}
}

// DefineAliases writes the definitions that go at the end of the file if
// deferred is true, and those that go at the top if not.
func (w *Writer) DefineAliases(deferred bool) {
	if w.aliases == nil {
		return
	}
	for _, a := range w.aliases.order {
		if a.deferred == deferred {
			w.aliasName(a)
			w.Text(" = ")
			w.inFull(a.subject)
			w.Byte('\n')
			w.Spill()
			a.defined = true
		}
	}
}
