package opt

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/ir"
)

// An expectation is a comment such as
//
//	// expected-error @+1 {{part of the message}}
//
// which --verify-diagnostics holds the diagnostics to.
type expectation struct {
	loc      ir.Location // of the comment
	severity string
	line     int // of the diagnostic, or 0 for one with no place
	text     string
	pattern  *regexp.Regexp
	met      bool
}

// expectations returns those in a chunk of the named file.
func expectations(ctx *ir.Context, file string, c chunk) ([]*expectation, error) {
	comment := regexp.MustCompile(`expected-(error|warning|note|remark)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$`)
	var all, below []*expectation
	line, above := c.line-1, 0
	for text := range strings.Lines(c.text) {
		line++
		m := comment.FindStringSubmatch(text)
		if m == nil {
			for _, e := range below {
				e.line = line
			}
			above, below = line, nil
			continue
		}
		e := &expectation{loc: ir.FileLoc(ctx, file, line, strings.Index(text, m[0])+1), severity: m[1], line: line, text: m[4]}
		switch m[3] {
		case "above":
			e.line = above
		case "below":
			below = append(below, e)
		case "unknown":
			e.line = 0
		default:
			offset, _ := strconv.Atoi(m[3]) // none is zero
			e.line += offset
		}
		var err error
		if e.pattern, err = patternOf(e.text, m[2] != ""); err != nil {
			return nil, ir.Errorf(e.loc, "%v", err)
		}
		all = append(all, e)
	}
	return all, nil
}

// patternOf matches text, in which each {{…}} is a regular expression if nested is true.
func patternOf(text string, nested bool) (*regexp.Regexp, error) {
	var pattern strings.Builder
	for nested && strings.Contains(text, "{{") {
		plain, rest, _ := strings.Cut(text, "{{")
		inner, rest, closed := strings.Cut(rest, "}}")
		if !closed {
			return nil, errors.New("expected }} to end the regular expression")
		}
		pattern.WriteString(regexp.QuoteMeta(plain) + "(?:" + inner + ")")
		text = rest
	}
	return regexp.Compile(pattern.String() + regexp.QuoteMeta(text))
}

// diagnosticsIn returns the diagnostic that err holds, or that of each error which it joins.
func diagnosticsIn(err error) (found []*ir.Diagnostic) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			found = append(found, diagnosticsIn(part)...)
		}
	} else if d, ok := errors.AsType[*ir.Diagnostic](err); ok {
		found = append(found, d)
	}
	return found
}

// checkExpectations fails the run for each error or warning that was not expected,
// and for each expectation that was not met.
func (j *job) checkExpectations(file string, c chunk, expected []*expectation, found []*ir.Diagnostic) {
	for _, reported := range found {
		for _, d := range append([]*ir.Diagnostic{reported}, reported.Notes...) {
			name, line, _, _ := d.Loc.Position()
			if name != file {
				line = 0
			}
			i := slices.IndexFunc(expected, func(e *expectation) bool {
				return !e.met && e.line == line && e.severity == d.Severity.String() && e.pattern.MatchString(d.Message)
			})
			if i >= 0 {
				expected[i].met = true
			} else if !j.onlyExpected && d.Severity != ir.Note { // our notes are not those of mlir-opt
				unexpected := ir.Errorf(d.Loc, "unexpected %v: %s", d.Severity, d.Message)
				unexpected.Quote(file, c.indented(), c.line)
				j.fail(unexpected)
			}
		}
	}
	for _, e := range expected {
		if !e.met {
			j.fail(ir.Errorf(e.loc, "the expected %s %q did not occur", e.severity, e.text))
		}
	}
}
