// Package grammar reads the notation in which ODS writes assembly formats. It
// gives a tree of terms and knows nothing of what they mean: package define does.
package grammar

import (
	"fmt"
	"strconv"
	"strings"
)

// A Kind is a sort of term.
type Kind uint8

// The kinds of term.
const (
	Literal   Kind = iota // `text`
	Variable              // $text
	Quoted                // "text"
	Directive             // text, text(arguments) or custom<Custom>(arguments)
	Group                 // (terms)? or (terms) : (terms)?
)

// A Term is one element of a format.
type Term struct {
	Kind   Kind
	Text   string
	Custom string
	// Parts holds a directive's arguments, the clauses of an oilist, or the two
	// branches of a group.
	Parts  [][]Term
	Anchor bool // it is followed by ^
}

type scanner struct{ rest string }

// Parse returns the terms of a format.
func Parse(format string) ([]Term, error) {
	s := &scanner{format}
	terms, err := s.sequence()
	if err == nil && s.rest != "" {
		err = s.unexpected("a term")
	}
	return terms, err
}

func (s *scanner) unexpected(what string) error {
	return fmt.Errorf("expected %s, found %.20q", what, s.rest)
}

func (s *scanner) accept(mark string) (ok bool) {
	s.rest, ok = strings.CutPrefix(strings.TrimSpace(s.rest), mark)
	return ok
}

func (s *scanner) sequence() (terms []Term, err error) {
	for {
		if s.rest = strings.TrimSpace(s.rest); s.rest == "" || strings.ContainsAny(s.rest[:1], "),|") {
			return terms, nil
		}
		t, err := s.term()
		if err != nil {
			return nil, err
		}
		t.Anchor = s.accept("^")
		terms = append(terms, t)
	}
}

// parts reads sequences with commas or bars between them, and a closing parenthesis.
func (s *scanner) parts() (parts [][]Term, err error) {
	for more := true; more; more = s.accept(",") || s.accept("|") {
		terms, err := s.sequence()
		if err != nil {
			return nil, err
		}
		parts = append(parts, terms)
	}
	if !s.accept(")") {
		return nil, s.unexpected("')'")
	}
	return parts, nil
}

func (s *scanner) name(extra string) string {
	rest := strings.TrimLeftFunc(s.rest, func(r rune) bool {
		return r == '_' || r >= '0' && r <= '9' || r|0x20 >= 'a' && r|0x20 <= 'z' || strings.ContainsRune(extra, r)
	})
	name := s.rest[:len(s.rest)-len(rest)]
	s.rest = rest
	return name
}

func (s *scanner) term() (t Term, err error) {
	switch {
	case s.accept("`"):
		text, rest, ok := strings.Cut(s.rest, "`")
		if !ok {
			return t, s.unexpected("a closing backquote")
		}
		s.rest = rest
		return Term{Kind: Literal, Text: text}, nil
	case s.accept("$"):
		return Term{Kind: Variable, Text: s.name("")}, nil
	case s.rest[0] == '"':
		quoted, err := strconv.QuotedPrefix(s.rest)
		if err != nil {
			return t, s.unexpected("a string")
		}
		s.rest = s.rest[len(quoted):]
		t.Kind = Quoted
		t.Text, err = strconv.Unquote(quoted)
		return t, err
	case s.accept("("):
		return s.group()
	}
	if t = (Term{Kind: Directive, Text: s.name("-")}); t.Text == "" {
		return t, s.unexpected("a term")
	}
	switch t.Text {
	case "custom":
		if !s.accept("<") {
			return t, s.unexpected("'<'")
		}
		t.Custom = s.name("")
		if !s.accept(">") {
			return t, s.unexpected("'>'")
		}
		fallthrough
	case "type", "functional-type", "qualified", "ref", "struct", "oilist":
		if !s.accept("(") {
			return t, s.unexpected("'('")
		}
		t.Parts, err = s.parts()
	}
	return t, err
}

func (s *scanner) group() (t Term, err error) {
	t.Kind = Group
	if t.Parts, err = s.parts(); err != nil {
		return t, err
	}
	branches := 1
	if s.accept(":") {
		branches++
		if !s.accept("(") {
			return t, s.unexpected("'('")
		}
		other, err := s.parts()
		if err != nil {
			return t, err
		}
		t.Parts = append(t.Parts, other...)
	}
	if len(t.Parts) != branches || !s.accept("?") {
		return t, s.unexpected("'?' after a group with no commas in it")
	}
	return t, nil
}
