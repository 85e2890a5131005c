package reader

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// DialectSyntax is implemented by the definition of a dialect that has types or
// attributes. Each method reads a body, such as ptr<1>, up to its end.
type DialectSyntax interface {
	ParseType(p *Parser) ir.Type
	// ParseAttribute is given the type that follows the attribute, or nil.
	ParseAttribute(p *Parser, t ir.Type) ir.Attribute
}

// An alias is a type or attribute that has been read and may be used again.
type alias struct {
	node core.Node
	cost cost
	// heldOnly tells that the bytes count only within the definition of another alias.
	heldOnly bool
}

// A symbolKey is the whole text of a dialect's type or attribute. A program
// repeats a few of them many times, so each is parsed once.
type symbolKey struct {
	text string
	typ  ir.Type
}

// A symbol is a dialect's type or attribute whose body has been skipped.
type symbol struct {
	pos        Pos
	text       string
	dialect    string
	begin, end int // of the body
}

// isAlias reports whether the next token, which begins with ! or #, is an alias.
func (p *Parser) isAlias() bool {
	return byteAt(p.src, p.end) != '<' && !strings.Contains(p.text(), ".")
}

func (p *Parser) useAlias() core.Node {
	a, ok := p.aliases[p.text()]
	if !ok {
		p.Failf(p.Pos(), "the alias %s is not defined", shorten(p.text()))
	}
	if a.heldOnly && !p.defining {
		a.cost.bytes = 0
	}
	p.pay(a.cost)
	p.next()
	return a.node
}

// skipSymbol consumes !dialect.name<body> or !dialect<body>, or the same with #.
func (p *Parser) skipSymbol() symbol {
	start, end := p.start, p.end
	dialect, _, dotted := strings.Cut(p.text()[1:], ".")
	if byteAt(p.src, end) == '<' {
		var err error
		if end, err = core.SkipBody(p.src, end, nil); err != nil {
			p.Failf(Pos(end), "%v", err)
		}
	}
	s := symbol{pos: Pos(start), text: p.src[start:end], dialect: dialect, begin: start + len(dialect) + 2, end: end}
	if !dotted {
		s.end--
	}
	p.seek(end)
	return s
}

func (p *Parser) dialectType() ir.Type {
	if p.isAlias() {
		return p.useAlias().(ir.Type)
	}
	return p.resolveSymbol(p.skipSymbol(), nil).(ir.Type)
}

func (p *Parser) dialectAttribute(want ir.Type) ir.Attribute {
	var a core.Node
	pos := p.Pos()
	if p.isAlias() {
		a = p.useAlias()
	} else if s := p.skipSymbol(); p.accept(':') {
		a = p.resolveSymbol(s, p.Type())
	} else {
		a = p.resolveSymbol(s, want)
	}
	if typed, ok := a.(attr.Typed); ok && want != nil && typed.Type() != want {
		p.Failf(pos, "expected an attribute of type %v, found one of type %v", want, typed.Type())
	}
	return a.(ir.Attribute)
}

func (p *Parser) resolveSymbol(s symbol, t ir.Type) core.Node {
	key := symbolKey{s.text, t}
	known, ok := p.symbols[key]
	if !ok {
		known.cost = p.measure(func() { p.Nested(func() { known.node = Valid(p, s.pos, p.readSymbol(s, t)) }) })
		if len(p.open) == 0 { // within a recursive type, the text may mean something only there
			set(&p.symbols, key, known)
		}
	}
	p.pay(known.cost)
	return known.node
}

func (p *Parser) readSymbol(s symbol, t ir.Type) (n core.Node) {
	isType := s.text[0] == '!'
	definition := p.ctx.Definition(s.dialect)
	if definition == nil {
		p.mustAllowUnregistered(s.pos, s.dialect)
		if isType {
			return types.OpaqueOf(p.ctx, s.dialect, p.verbatim(s.begin, s.end))
		}
		return attr.OpaqueOf(p.ctx, s.dialect, p.verbatim(s.begin, s.end), t)
	}
	syntax, ok := definition.(DialectSyntax)
	if !ok {
		p.Failf(s.pos, "dialect %s has nothing named %s", s.dialect, shorten(s.text))
	}
	after := p.lexer
	p.src = p.src[:s.end] // so that the dialect cannot read past the body
	if p.seek(s.begin); isType {
		n = syntax.ParseType(p)
	} else {
		n = syntax.ParseAttribute(p, t)
	}
	if p.kind != endOfInput {
		p.Expected("the end of " + shorten(s.text))
	}
	p.lexer = after
	return n
}

func (p *Parser) mustAllowUnregistered(pos Pos, dialect string) {
	if !p.config.AllowUnregistered {
		p.Failf(pos, "dialect %q is not known: pass it to ir.NewContext, or allow unregistered dialects (--allow-unregistered-dialect)", shorten(dialect))
	}
}

// RestOfSymbol consumes the rest of the body that a [DialectSyntax] is reading, and
// returns it as text.
func (p *Parser) RestOfSymbol() string {
	text := p.verbatim(p.start, len(p.src))
	p.seek(len(p.src))
	return text
}

// AngledText consumes <…>, which comes next, and returns it as text.
func (p *Parser) AngledText() string {
	end, err := core.SkipBody(p.src, p.start, nil)
	if err != nil {
		p.Failf(Pos(end), "%v", err)
	}
	text := p.verbatim(p.start, end)
	p.seek(end)
	return text
}

// verbatim returns a part of the input whose brackets balance. The aliases in it are
// written out, since the printer will not keep their names.
func (p *Parser) verbatim(begin, limit int) string {
	body := p.src[begin:limit]
	if len(p.aliases) == 0 || !strings.ContainsAny(body, "!#") {
		return cleanLines(body)
	}
	var out strings.Builder
	copied := begin
	_, _ = core.SkipBody("<"+body+">", 0, func(at int) {
		at += begin - len("<")
		end := suffixEnd(p.src[:limit], at+1)
		if a, ok := p.aliases[p.src[at:end]]; ok && byteAt(p.src, end) != '<' {
			text, whole := core.WholeText(a.node, p.config.MaxExpansion)
			if !whole {
				p.tooLarge(Pos(at))
			}
			p.pay(cost{a.cost.depth, int64(len(text))})
			out.WriteString(p.src[copied:at])
			out.WriteString(text)
			copied = end
		}
	})
	out.WriteString(p.src[copied:limit])
	return cleanLines(out.String())
}

// cleanLines makes text that is kept as it was written the same for any line ending.
func cleanLines(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

// Enter marks the start of a type or attribute that may contain itself. It
// reports false if n is being read already; if true, the caller ends it with Leave.
func (p *Parser) Enter(n core.Node) bool {
	if p.scouting { // its contents are set once for the whole Context, so the order counts
		p.Failf(p.Pos(), "what may contain itself must be read in turn")
	}
	if slices.Contains(p.open, n) {
		return false
	}
	p.open = append(p.open, n)
	return true
}

// Leave ends what was last entered.
func (p *Parser) Leave() { p.open = p.open[:len(p.open)-1] }
