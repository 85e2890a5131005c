package symbol

import (
	"encoding/hex"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// replaceInText is replace for the body of an unregistered type or attribute, in
// which whatever is spelled as a reference, outside strings, is taken for one.
func (r *replacer) replaceInText(ctx *ir.Context, text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	var out strings.Builder
	for rest := text; rest != ""; {
		names, end := pathAt(rest)
		switch {
		case names != nil:
			ref := attr.SymbolRefOf(ctx, names[0], names[1:]...)
			if other := replace(r, ref); other != ref {
				out.WriteString(other.String())
				rest = rest[end:]
				continue
			}
		case rest[0] == '"':
			end, _ = core.SkipString(rest, 0) // a bad one is for the verifier
		default:
			end = 1
		}
		out.WriteString(rest[:end])
		rest = rest[end:]
	}
	return out.String()
}

// pathAt returns the names of the reference with which text starts, if any, and its length.
func pathAt(text string) (names []string, end int) {
	const spaces = " \t\r\n"
	for rest, more := text, true; more; {
		name, n := nameAt(rest)
		if n == 0 {
			break
		}
		names, end = append(names, name), len(text)-len(rest)+n
		rest, more = strings.CutPrefix(strings.TrimLeft(rest[n:], spaces), "::")
		rest = strings.TrimLeft(rest, spaces)
	}
	return names, end
}

// nameAt reads the @name or @"name" with which text starts. Its length is 0 if there is none.
func nameAt(text string) (name string, length int) {
	if len(text) < 2 || text[0] != '@' {
		return "", 0
	}
	if text[1] == '"' {
		end, err := core.SkipString(text, 1)
		if err != nil {
			return "", 0
		}
		return unescape(text[2 : end-1]), end
	}
	if !core.IsIdentifier(text[1:2]) {
		return "", 0
	}
	end := 2
	for end < len(text) && (core.IsLetter(text[end]) || core.IsDigit(text[end]) || strings.IndexByte("_$.", text[end]) >= 0) {
		end++
	}
	return text[1:end], end
}

// unescape returns the bytes that the inside of a valid string literal stands for.
func unescape(text string) string {
	var out []byte
	for {
		plain, rest, escaped := strings.Cut(text, `\`)
		if out = append(out, plain...); !escaped {
			return string(out)
		}
		if i := strings.IndexByte(`"\nt`, rest[0]); i >= 0 {
			out, text = append(out, "\"\\\n\t"[i]), rest[1:]
		} else {
			out, _ = hex.AppendDecode(out, []byte(rest[:2])) // they are digits
			text = rest[2:]
		}
	}
}
