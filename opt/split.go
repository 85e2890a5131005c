package opt

import (
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
)

const defaultMarker = "// -----"

// A chunk is a part of the input, with the place where it starts.
type chunk struct {
	text         string
	line, column int
}

// split cuts text at each marker, wherever in a line it is, and leaves out chunks
// of no bytes. As in mlir-opt, a marker that the digit 0 follows does not count.
func split(text, marker string) []chunk {
	text = strings.TrimPrefix(text, "\uFEFF")
	var chunks []chunk
	line, column := 1, 1
	for text != "" {
		end := chunkEnd(text, marker)
		if end > 0 {
			chunks = append(chunks, chunk{text[:end], line, column})
		}
		passed := text[:min(end+len(marker), len(text))]
		if last := strings.LastIndexByte(passed, '\n'); last < 0 {
			column += len(passed)
		} else {
			line, column = line+strings.Count(passed, "\n"), len(passed)-last
		}
		text = text[len(passed):]
	}
	return chunks
}

func chunkEnd(text, marker string) int {
	rest := text
	for {
		var found bool
		if _, rest, found = strings.Cut(rest, marker); !found {
			return len(text)
		}
		if !strings.HasPrefix(rest, "0") {
			return len(text) - len(rest) - len(marker)
		}
	}
}

// indented returns c's text with spaces for what comes before it on its first line.
func (c chunk) indented() string { return strings.Repeat(" ", c.column-1) + c.text }

// parse reads c so that its locations are places in the whole input.
func (c chunk) parse(ctx *ir.Context, options []parser.Option) (*ir.Operation, error) {
	root, err := parser.ParseString(ctx, c.indented(), append(options, parser.FirstLine(c.line))...)
	if err != nil {
		return nil, err
	}
	// An implicit module is at line 0 of a file, but at the start of a later chunk.
	if loc := root.Loc(); loc.Kind() == ir.FileLocation && loc == loc.At(0, 0) && (c.line > 1 || c.column > 1) {
		root.SetLoc(loc.At(c.line, c.column))
	}
	return root, nil
}
