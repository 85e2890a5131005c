package ir

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gomlir/gomlir/internal/base/core"
)

// A Severity says how serious a [Diagnostic] is.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Note
)

// String returns "error", "warning" or "note".
func (s Severity) String() string { return [...]string{"error", "warning", "note"}[s] }

// A Diagnostic is a message about a place in the input or the IR. The errors of
// the parser and the verifier are or wrap Diagnostics: get them with errors.As.
type Diagnostic struct { //nolint:errname // it is also a warning or a note
	Severity Severity
	Loc      Location
	Message  string
	// Excerpt is the source line with a caret under it, if the source is known.
	Excerpt string
	// Notes point at other places concerned.
	Notes []*Diagnostic
}

// Errorf returns an error at a location.
func Errorf(loc Location, format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: loc, Message: core.Sprintf(format, args...)}
}

// Errorf returns an error at op's location, whose message begins with op's name.
func (op *Operation) Errorf(format string, args ...any) *Diagnostic {
	return &Diagnostic{Loc: op.Loc(), Message: op.Name() + ": " + core.Sprintf(format, args...)}
}

// Notef adds a note to d, and returns d.
func (d *Diagnostic) Notef(loc Location, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, &Diagnostic{Severity: Note, Loc: loc, Message: core.Sprintf(format, args...)})
	return d
}

// The most bytes shown of a message, and of a source line on each side of the caret.
const (
	maxMessage = 2000
	maxContext = 100
)

// Error returns "file:line:column: error: message", then the excerpt and the
// notes on lines of their own. A very long message is cut short.
func (d *Diagnostic) Error() string {
	var b strings.Builder
	if file, line, column, ok := d.Loc.Position(); !ok {
		if name := d.Loc.Name(); name != "" {
			fmt.Fprintf(&b, "%s: ", printable(name))
		}
	} else if column > 0 {
		fmt.Fprintf(&b, "%s:%d:%d: ", printable(file), line, column)
	} else {
		fmt.Fprintf(&b, "%s:%d: ", printable(file), line)
	}
	message := d.Message
	if len(message) > maxMessage {
		message = message[:maxMessage/2] + "…" + message[len(message)-maxMessage/2:]
	}
	fmt.Fprintf(&b, "%s: %s", d.Severity, printable(message))
	if d.Excerpt != "" {
		b.WriteString("\n" + d.Excerpt)
	}
	for _, note := range d.Notes {
		b.WriteString("\n" + note.Error())
	}
	return b.String()
}

// Quote fills in the excerpts of d and its notes, where they point into the
// named file. The source is its text from firstLine on, which is 1 for all of it.
func (d *Diagnostic) Quote(file, source string, firstLine int) {
	for _, note := range d.Notes {
		note.Quote(file, source, firstLine)
	}
	name, line, column, ok := d.Loc.Position()
	if !ok || name != file || column < 1 {
		return
	}
	for text := range strings.Lines(strings.TrimPrefix(source, "\uFEFF")) {
		if line--; line == firstLine-1 {
			d.Excerpt = excerpt(strings.TrimRight(text, "\r\n"), column-1)
			return
		}
	}
}

func excerpt(line string, at int) string {
	at = min(at, len(line))
	before, after := line[:at], line[at:]
	if len(before) > maxContext {
		before = "…" + before[len(before)-maxContext:]
	}
	if len(after) > maxContext {
		after = after[:maxContext] + "…"
	}
	before, after = printable(before), printable(after)
	return before + after + "\n" + strings.Repeat(" ", utf8.RuneCountInString(before)) + "^"
}

// printable keeps input from acting on the terminal that shows it.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r):
			return utf8.RuneError
		}
		return r
	}, s)
}
