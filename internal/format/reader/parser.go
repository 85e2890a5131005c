// Package reader parses MLIR text. Package parser is its public entry, and
// package asm is the part of it that custom syntax is written against.
//
// It is a recursive-descent parser with one token of lookahead. The first error
// ends the parse: [Parser.Failf] unwinds to [Run] with a value of a private type,
// so that no rule of the grammar has errors to pass on. Any other panic is a bug,
// and goes through untouched.
package reader

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// Config holds the caller's choices. Package parser documents them.
type Config struct {
	Filename          string
	FirstLine         int
	AllowUnregistered bool
	KeepNames         bool
	MaxDepth          int
	MaxExpansion      int64
	Warn              func(*ir.Diagnostic)

	// Distinct and Resources, where they are not nil, are read and added to, so
	// that pieces of text from one file mean the same by a number or a name.
	Distinct  map[uint64]*attr.Distinct
	Resources map[string]*attr.Resource
}

// DefaultConfig returns the choices that hold unless the caller makes others.
func DefaultConfig() Config {
	return Config{Filename: "<input>", FirstLine: 1, MaxDepth: 10_000, MaxExpansion: core.DefaultMaxExpansion}
}

// A Pos is an offset in the source.
type Pos int

// A Parser is the state of one parse.
type Parser struct {
	lexer
	lines  lineCounter
	config Config
	ctx    *ir.Context
	file   ir.Location

	cost      cost // of what has been read
	depth     int
	defining  bool             // an alias's definition is being read
	aliases   map[string]alias // by name, with the sigil
	symbols   map[symbolKey]alias
	distinct  map[uint64]*attr.Distinct
	resources map[string]*attr.Resource
	external  []ir.ExternalResource
	open      []core.Node // recursive types being read
	scalars   scalarCache

	builder        *ir.Builder
	values         valueTable
	labels         labelTable
	endings        *endings
	spellings      *spellings
	warnings       int
	kinds          map[string]*opKind
	recentKinds    [128]*opKind
	current        opStart // the op in custom syntax being read
	defaultDialect string
	byteBooleans   bool // the op being read has OpSyntax.PortableBooleans
	expectedTo     Pos  // the end of the text that the Builder has been told to expect
	lateLocs       []lateLoc
	scratch        []*opScratch

	aheadFrom int  // the least depth at which reading ahead is yet to be tried
	scouting  bool // the Parser is reading ahead for another
	lone      bool // it is reading for a LoneReader
}

// bailout carries the first error up to Run.
type bailout struct{ err *ir.Diagnostic }

// Run calls parse with a Parser at the start of source, which parse must consume.
func Run(ctx *ir.Context, source string, config Config, parse func(*Parser)) *ir.Diagnostic {
	p := &Parser{config: config, ctx: ctx, file: ir.FileLoc(ctx, config.Filename, 0, 0), builder: ir.NewBuilder(ctx)}
	return p.run(source, parse)
}

// run is Run for a Parser that has read nothing.
func (p *Parser) run(source string, parse func(*Parser)) *ir.Diagnostic {
	p.src = strings.TrimPrefix(source, "\uFEFF")
	p.lines, p.defaultDialect = lineCounter{src: p.src, line: p.config.FirstLine}, "builtin"
	p.distinct, p.resources = p.config.Distinct, p.config.Resources
	return catch(func() {
		p.next()
		parse(p)
		if p.kind != endOfInput {
			p.Expected("the end of the input")
		}
	})
}

// catch calls read, and returns the error that ended it, if any.
func catch(read func()) (err *ir.Diagnostic) {
	finished := false
	defer func() {
		if !finished {
			r := recover()
			if b, ok := r.(bailout); ok {
				err = b.err
			} else if r != nil {
				panic(r)
			}
		}
	}()
	read()
	finished = true
	return nil
}

// Context returns the Context into which p reads.
func (p *Parser) Context() *ir.Context { return p.ctx }

// Pos returns the position of the next token.
func (p *Parser) Pos() Pos { return Pos(p.start) }

// Loc returns the location of a position.
func (p *Parser) Loc(pos Pos) ir.Location { return p.file.At(p.lines.locate(int(pos))) }

// Fail ends the parse with the error.
func (p *Parser) Fail(err *ir.Diagnostic) { panic(bailout{err}) }

// Failf ends the parse with an error at pos.
func (p *Parser) Failf(pos Pos, format string, args ...any) {
	if pos > 0 && int(pos) == len(p.lines.src) && p.lines.src[pos-1] == '\n' {
		pos-- // the end of the input is on its last line
	}
	p.Fail(ir.Errorf(p.Loc(pos), format, args...))
}

// Expected ends the parse, saying what should have come next and what did. If
// that is on a later line, the error is where the expected thing is missing.
func (p *Parser) Expected(what string) {
	at := p.start
	if p.prevEnd > 0 && (p.kind == endOfInput || strings.Contains(p.src[p.prevEnd:p.start], "\n")) {
		at = p.prevEnd
	}
	p.ExpectedAt(Pos(at), what)
}

// ExpectedAt is like [Parser.Expected] with the error at pos.
func (p *Parser) ExpectedAt(pos Pos, what string) {
	found := "'" + shorten(p.text()) + "'"
	if p.kind == endOfInput {
		found = "the end of the input"
		if len(p.src) < len(p.lines.src) {
			found = "the end of the type or attribute"
		}
	}
	p.Failf(pos, "expected %s, found %s", what, found)
}

func shorten(s string) string {
	if len(s) > 60 {
		return s[:50] + "…"
	}
	return s
}

func (p *Parser) warnf(pos Pos, format string, args ...any) {
	if p.warnings++; p.config.Warn != nil {
		p.config.Warn(&ir.Diagnostic{Severity: ir.Warning, Loc: p.Loc(pos), Message: core.Sprintf(format, args...)})
	}
}

// Valid returns n, or ends the parse with an error at pos if n breaks an invariant.
func Valid[N core.Node](p *Parser, pos Pos, n N) N {
	if err := core.Fault(n); err != nil {
		p.Failf(pos, "%v", err)
	}
	return n
}

// A lineCounter turns offsets into lines and columns. It moves from the last
// offset that it was asked about, so a whole file costs one pass.
type lineCounter struct {
	src                     string
	offset, line, lineStart int
}

func (c *lineCounter) locate(offset int) (line, column int) {
	var crossed int
	if offset >= c.offset {
		crossed = strings.Count(c.src[c.offset:offset], "\n")
	} else {
		crossed = -strings.Count(c.src[offset:c.offset], "\n")
	}
	if crossed != 0 {
		c.line += crossed
		c.lineStart = strings.LastIndexByte(c.src[:offset], '\n') + 1
	}
	c.offset = offset
	return c.line, offset - c.lineStart + 1
}
