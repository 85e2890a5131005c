package pass

import (
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Parse returns the pass that the text of a pipeline describes:
//
//	pipeline = op "(" [step {"," step}] ")"
//	step     = pipeline | name ["{" options "}"]
//
// The outermost op is the one that the passes are for, as in [Pass.On], and each
// inner pipeline is a [Nest]. Names are looked up in known, and options are as
// [Pass.With] reads them.
func Parse(text string, known []Pass) (Pass, error) {
	p := &pipelineParser{text: text, rest: text, known: known}
	whole, err := p.step(0)
	switch p.skipSpace(); {
	case err != nil:
		return Pass{}, err
	case !whole.nested:
		p.rest = text
		return Pass{}, p.errorf("expected the op that the passes are for, as in builtin.module(%s)", whole.Name)
	case p.rest != "":
		return Pass{}, p.errorf("expected the end, found %q", p.rest)
	}
	whole.nested = false
	return whole, nil
}

// maxNesting is far deeper than any pipeline goes.
const maxNesting = 100

type pipelineParser struct {
	text, rest string
	known      []Pass
}

func (p *pipelineParser) errorf(format string, args ...any) error {
	return fmt.Errorf("pipeline, at column %d: %w", len(p.text)-len(p.rest)+1, fmt.Errorf(format, args...))
}

func (p *pipelineParser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

func (p *pipelineParser) accept(punctuation string) (ok bool) {
	p.skipSpace()
	p.rest, ok = strings.CutPrefix(p.rest, punctuation)
	return ok
}

func (p *pipelineParser) step(depth int) (Pass, error) {
	p.skipSpace()
	start := p.rest
	p.rest = strings.TrimLeftFunc(p.rest, func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune("(){},", r) })
	name := start[:len(start)-len(p.rest)]
	switch {
	case name == "":
		return Pass{}, p.errorf("expected the name of a pass or an op")
	case p.accept("("):
		return p.nest(name, depth)
	}
	i := slices.IndexFunc(p.known, func(known Pass) bool { return known.Name == name })
	if i < 0 {
		p.rest = start
		return Pass{}, p.errorf("there is no pass named %q", name)
	}
	if !p.accept("{") {
		return p.known[i], nil
	}
	end := indexOutside(p.rest, func(r rune) bool { return r == '}' })
	if end == len(p.rest) {
		return Pass{}, p.errorf("the options of %s have no closing }", name)
	}
	pass, err := p.known[i].With(p.rest[:end])
	if err != nil {
		return Pass{}, p.errorf("%w", err)
	}
	p.rest = p.rest[end+1:]
	return pass, nil
}

// nest reads what follows the opening parenthesis of a pipeline.
func (p *pipelineParser) nest(op string, depth int) (Pass, error) {
	if depth >= maxNesting {
		return Pass{}, p.errorf("it nests more than %d deep", maxNesting)
	}
	var steps []Pass
	for !p.accept(")") {
		if steps != nil && !p.accept(",") {
			return Pass{}, p.errorf("expected a comma or )")
		}
		step, err := p.step(depth + 1)
		if err != nil {
			return Pass{}, err
		}
		steps = append(steps, step)
	}
	return Nest(op, steps...), nil
}

// With returns p with the options in text, which are separated by spaces. Each is
// name=value, or the name of a boolean alone. A value that holds spaces is put in
// quotes or braces.
func (p Pass) With(text string) (Pass, error) {
	flags := flag.NewFlagSet(p.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	if p.Options != nil {
		p.Run = p.Options(flags)
	}
	for text = strings.TrimSpace(text); text != ""; {
		end := indexOutside(text, unicode.IsSpace)
		name, value, given := strings.Cut(text[:end], "=")
		if flags.Lookup(name) == nil {
			return Pass{}, fmt.Errorf("%s has no option %q", p.Name, name)
		}
		if !given {
			value = "true"
		}
		if err := flags.Set(name, unwrapped(value)); err != nil {
			return Pass{}, fmt.Errorf("%s: %s=%s: %w", p.Name, name, value, err)
		}
		text = strings.TrimSpace(text[end:])
	}
	return p, nil
}

// indexOutside returns the place of the first rune outside quotes and braces for
// which stop is true, or the length of text.
func indexOutside(text string, stop func(rune) bool) int {
	var quote rune
	depth := 0
	for i, r := range text {
		switch {
		case quote != 0:
			if r == quote {
				quote = 0
			}
		case depth == 0 && stop(r):
			return i
		case r == '"' || r == '\'':
			quote = r
		case r == '{':
			depth++
		case r == '}':
			depth--
		}
	}
	return len(text)
}

func unwrapped(value string) string {
	if last := len(value) - 1; last > 0 && slices.Contains([]string{`""`, `''`, `{}`}, value[:1]+value[last:]) {
		return value[1:last]
	}
	return value
}
