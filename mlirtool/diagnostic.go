package mlirtool

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

// diagnostics reads the messages that a tool wrote, and places them in ctx.
func diagnostics(ctx *ir.Context, text string) (found []*ir.Diagnostic) {
	// A message begins with file:line:column, a location as IR writes it, or a program's name.
	heading := regexp.MustCompile(`^(?:(.*?):(\d+)(?::(\d+))?: |(loc\(.*?\)): |\S+: )?(error|warning|remark|note): (.*)`)
	var last *ir.Diagnostic
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		m := heading.FindStringSubmatch(line)
		if m == nil {
			extend(last, line)
			continue
		}
		last = &ir.Diagnostic{Severity: ir.Warning, Loc: locationOf(ctx, m[1], m[2], m[3], m[4]), Message: m[6]}
		switch {
		case m[5] == "error":
			last.Severity = ir.Error
		case m[5] == "note" && len(found) > 0:
			last.Severity = ir.Note
			found[len(found)-1].Notes = append(found[len(found)-1].Notes, last)
			continue
		}
		found = append(found, last)
	}
	return found
}

// extend adds a further line to d, if there is one. A caret shows that the line before was source.
func extend(d *ir.Diagnostic, line string) {
	if d == nil || line == "" {
		return
	}
	if i := strings.LastIndexByte(d.Message, '\n'); i >= 0 && strings.Trim(line, " \t~") == "^" {
		d.Message, d.Excerpt = d.Message[:i], d.Message[i+1:]+"\n"+line
	} else if len(d.Message) < maxMessage {
		d.Message += "\n" + line
	}
}

// maxMessage is how much is kept of what a tool writes, which for a crash is long.
const maxMessage = 2000

func locationOf(ctx *ir.Context, file, line, column, written string) ir.Location {
	if written != "" {
		a, _ := parser.ParseAttribute(ctx, written) // if that fails, the place is unknown
		if loc, ok := a.(*attr.Location); ok {
			return loc.Value()
		}
	}
	if file == "" || file == "<unknown>" {
		return ir.Location{}
	}
	l, _ := strconv.Atoi(line) // the pattern allows only digits
	c, _ := strconv.Atoi(column)
	return ir.FileLoc(ctx, file, l, c)
}
