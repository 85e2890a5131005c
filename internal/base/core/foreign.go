package core

import (
	"errors"
	"fmt"
	"strings"
)

// Foreign is the text of a type or attribute whose dialect is not known.
type Foreign struct{ Dialect, Body string }

// Key returns the key of the node that holds f.
func (f Foreign) Key(owner Owner) Key {
	k := NewKey(owner)
	k.Text(f.Dialect)
	k.Text(f.Body)
	return k
}

// Adopt returns a copy of f for a new node of owner to keep.
func (f Foreign) Adopt(owner Owner) Foreign {
	f = Foreign{strings.Clone(f.Dialect), strings.Clone(f.Body)}
	NoteUnregistered(owner, f.Dialect)
	return f
}

// Check returns an error unless f would read back as itself once it is printed.
// Known tells whether the Context has a dialect of that name.
func (f Foreign) Check(known bool) error {
	if known || f.Dialect == "builtin" {
		return fmt.Errorf("dialect %s is known, so its types and attributes cannot be opaque: parse %q, or build it with the dialect's package", f.Dialect, f.Body)
	}
	if !IsIdentifier(f.Dialect) || strings.Contains(f.Dialect, ".") {
		return fmt.Errorf("%q is not a valid name for a dialect", f.Dialect)
	}
	enclosed := "<" + f.Body + ">"
	if end, err := SkipBody(enclosed, 0, nil); err != nil || end != len(enclosed) {
		return fmt.Errorf("the brackets and quotes of %q do not balance", f.Body)
	}
	return nil
}

// Write writes f after the sigil. A body such as a<b><c> stays in brackets, since
// as dialect.a<b><c> it would end early.
func (f Foreign) Write(w *Writer, sigil byte) {
	if at := strings.IndexByte(f.Body, '<'); at >= 0 {
		if end, _ := SkipBody(f.Body, at, nil); end != len(f.Body) {
			w.Byte(sigil)
			w.Text(f.Dialect + "<" + f.Body + ">")
			return
		}
	}
	w.DialectSymbol(sigil, f.Dialect, f.Body)
}

// SkipBody finds the end of the text in angle brackets that starts at s[at]. Such
// a body may hold anything but a NUL byte, so long as its brackets and quotes
// balance; an arrow is no bracket. If sigil is not nil, it is told the offset of
// each ! and # outside strings. On an error, end is the offset of the fault.
func SkipBody(s string, at int, sigil func(offset int)) (end int, err error) {
	const opening, closing = "<[({", ">])}"
	var open []int // offsets
	for i := at; i < len(s); i++ {
		switch c := s[i]; c {
		case '<', '[', '(', '{':
			open = append(open, i)
		case '>', ']', ')', '}':
			last := open[len(open)-1]
			if want := closing[strings.IndexByte(opening, s[last])]; c != want {
				return last, fmt.Errorf("expected '%c' to close this '%c', found '%c'", want, s[last], c)
			}
			if open = open[:len(open)-1]; len(open) == 0 {
				return i + 1, nil
			}
		case '-':
			if i+1 < len(s) && s[i+1] == '>' {
				i++
			}
		case '"':
			if i, err = SkipString(s, i); err != nil {
				return i, err
			}
			i--
		case '!', '#':
			if sigil != nil {
				sigil(i)
			}
		case 0:
			return i, errors.New("found a NUL byte")
		}
	}
	last := open[len(open)-1]
	return last, fmt.Errorf("this '%c' is never closed", s[last])
}

// stringStops marks the bytes that need a second look within a string literal.
var stringStops = [256]bool{'"': true, '\\': true, '\n': true, '\v': true, '\f': true}

// SkipString finds the end of the string literal that starts at s[at]. On an
// error, end is the offset of the fault.
func SkipString(s string, at int) (end int, err error) {
	for i := at + 1; i < len(s); i++ {
		if i-at == longString {
			i = skipPlain(s, i)
		}
		if !stringStops[s[i]] {
			continue
		}
		switch rest := s[i+1:]; {
		case s[i] == '"':
			return i + 1, nil
		case s[i] != '\\':
			return i, errors.New(`expected '"' to end the string, found the end of the line`)
		case rest != "" && strings.IndexByte(`"\nt`, rest[0]) >= 0:
			i++
		case len(rest) >= 2 && IsHexDigit(rest[0]) && IsHexDigit(rest[1]):
			i += 2
		default:
			return i, errors.New(`expected \", \\, \n, \t or two hexadecimal digits after a backslash`)
		}
	}
	return len(s), errors.New(`expected '"' to end the string, found the end of the input`)
}

// longString is the length from which a string, most likely of weights, is
// searched with vector instructions.
const longString = 256

// skipPlain returns the offset of the next byte of stringStops, or of the last byte.
func skipPlain(s string, from int) int {
	rest := s[from : len(s)-1]
	for _, stop := range []byte("\"\\\n\v\f") {
		if i := strings.IndexByte(rest, stop); i >= 0 {
			rest = rest[:i]
		}
	}
	return from + len(rest)
}

// IsHexDigit reports whether c is a hexadecimal digit.
func IsHexDigit(c byte) bool { return IsDigit(c) || (c|0x20)-'a' < 6 }
