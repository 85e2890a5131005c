package main

import (
	"slices"
	"strings"
	"text/scanner"

	"github.com/gomlir/gomlir/ir"
)

// A lexer gives the tokens of a program. After an error it gives only the end,
// so that the parser needs no checks of its own to stop.
type lexer struct {
	scanner scanner.Scanner
	file    ir.Location

	kind  rune
	token string
	loc   ir.Location
	err   *ir.Diagnostic
}

func (l *lexer) start(ctx *ir.Context, file, source string) {
	l.file = ir.FileLoc(ctx, file, 1, 1)
	l.scanner.Init(strings.NewReader(strings.TrimPrefix(source, "\uFEFF")))
	l.scanner.Mode = scanner.ScanIdents | scanner.ScanInts | scanner.ScanComments | scanner.SkipComments
	l.scanner.Error = func(s *scanner.Scanner, message string) {
		l.failf(l.file.At(s.Pos().Line, s.Pos().Column), "%s", message)
	}
	l.next()
}

// next moves on by one token, and returns the one that it has passed.
func (l *lexer) next() string {
	passed := l.token
	l.kind, l.token = l.scanner.Scan(), l.scanner.TokenText()
	l.loc = l.file.At(l.scanner.Line, l.scanner.Column)
	if pair := l.token + string(l.scanner.Peek()); slices.Contains([]string{"==", "!=", "<=", ">=", "->", ".."}, pair) {
		l.scanner.Next()
		l.token = pair
	}
	if l.err != nil {
		l.kind, l.token = scanner.EOF, ""
	}
	return passed
}

func (l *lexer) failf(loc ir.Location, format string, args ...any) {
	if l.err == nil {
		l.err, l.kind, l.token = ir.Errorf(loc, format, args...), scanner.EOF, ""
	}
}

func (l *lexer) accept(token string) bool {
	found := l.token == token
	if found {
		l.next()
	}
	return found
}

func (l *lexer) expect(token string) {
	if !l.accept(token) {
		l.failf(l.loc, "expected %q, found %q", token, l.token)
	}
}

func (l *lexer) name() string {
	if l.kind != scanner.Ident {
		l.failf(l.loc, "expected a name, found %q", l.token)
	}
	return l.next()
}

// until calls item up to the closing token, with the separator, if any, between calls.
func (l *lexer) until(closing, separator string, item func()) {
	for first := true; l.token != closing && l.kind != scanner.EOF; first = false {
		if !first && separator != "" {
			l.expect(separator)
		}
		item()
	}
	l.expect(closing)
}
