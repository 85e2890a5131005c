package reader

import (
	"strings"
	"unicode/utf8"

	"github.com/gomlir/gomlir/internal/base/core"
)

// A kind is a sort of token. Punctuation of one byte is its own kind, and a name
// that begins with one of %^#!@ has that sigil as its kind.
type kind byte

const (
	endOfInput kind = iota
	word            // a bare identifier or a keyword
	integer
	float
	quoted
	arrow         // ->
	ellipsis      // ...
	metadataOpen  // {-#
	metadataClose // #-}
)

// A lexer is a position in the source, with the token there. Copying it saves the position.
type lexer struct {
	src        string
	kind       kind
	start, end int
	prevEnd    int // where the token before ended
}

func (l *lexer) text() string { return l.src[l.start:l.end] }

// The classes of bytes.
const (
	inSpace  = 1 << iota
	inWord   // may continue a bare identifier
	inSuffix // may continue the name after a sigil
	inDigits
	inPunctuation
)

// A NUL byte is space, as in MLIR, so a C string may come with its terminator.
var classes = [256]uint8{
	' ': inSpace, '\t': inSpace, '\n': inSpace, '\r': inSpace, 0: inSpace,
	'_': inName, '$': inName, '.': inName, '-': inSuffix,
	'0': inNumber, '1': inNumber, '2': inNumber, '3': inNumber, '4': inNumber,
	'5': inNumber, '6': inNumber, '7': inNumber, '8': inNumber, '9': inNumber,
	'a': inName, 'b': inName, 'c': inName, 'd': inName, 'e': inName, 'f': inName, 'g': inName,
	'h': inName, 'i': inName, 'j': inName, 'k': inName, 'l': inName, 'm': inName, 'n': inName,
	'o': inName, 'p': inName, 'q': inName, 'r': inName, 's': inName, 't': inName, 'u': inName,
	'v': inName, 'w': inName, 'x': inName, 'y': inName, 'z': inName,
	'A': inName, 'B': inName, 'C': inName, 'D': inName, 'E': inName, 'F': inName, 'G': inName,
	'H': inName, 'I': inName, 'J': inName, 'K': inName, 'L': inName, 'M': inName, 'N': inName,
	'O': inName, 'P': inName, 'Q': inName, 'R': inName, 'S': inName, 'T': inName, 'U': inName,
	'V': inName, 'W': inName, 'X': inName, 'Y': inName, 'Z': inName,
	'(': inPunctuation, ')': inPunctuation, '[': inPunctuation, ']': inPunctuation, '}': inPunctuation,
	'<': inPunctuation, '>': inPunctuation, ',': inPunctuation, ':': inPunctuation, '=': inPunctuation,
	'+': inPunctuation, '*': inPunctuation, '?': inPunctuation, '|': inPunctuation,
}

const (
	inName   = inWord | inSuffix
	inNumber = inName | inDigits
)

// span returns the end of the run of bytes of the class that starts at i.
func span(s string, i int, class uint8) int {
	for i < len(s) && classes[s[i]]&class != 0 {
		i++
	}
	return i
}

// byteAt returns s[i], or 0 past the end.
func byteAt(s string, i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

// skipSpace returns the end of the white space and comments that start at i.
func skipSpace(s string, i int) int {
	for {
		if i = span(s, i, inSpace); !strings.HasPrefix(s[i:], "//") {
			return i
		}
		n := strings.IndexAny(s[i:], "\n\r")
		if n < 0 {
			return len(s)
		}
		i += n
	}
}

// seek makes the token that starts at or after offset the next one.
func (p *Parser) seek(offset int) {
	p.end = offset
	p.next()
}

// next moves to the next token.
func (p *Parser) next() {
	s := p.src
	i := span(s, p.end, inSpace)
	p.prevEnd = p.end
	if i < len(s) && classes[s[i]] == inPunctuation {
		p.kind, p.start, p.end = kind(s[i]), i, i+1
		return
	}
	if byteAt(s, i) == '/' {
		i = skipSpace(s, i)
	}
	p.start = i
	p.kind, p.end = p.scan(s, i)
}

func (p *Parser) scan(s string, i int) (k kind, end int) {
	if i == len(s) {
		return endOfInput, i
	}
	switch c := s[i]; {
	case c == '#' && strings.HasPrefix(s[i:], "#-}"):
		return metadataClose, i + 3
	case c == '%' || c == '^' || c == '#' || c == '!':
		return kind(c), p.scanSuffix(s, i)
	case core.IsLetter(c) || c == '_':
		return word, span(s, i, inWord)
	case c == '"':
		return quoted, p.scanString(s, i)
	case core.IsDigit(c):
		return scanNumber(s, i)
	case c == '-' && byteAt(s, i+1) == '>':
		return arrow, i + 2
	case c == '{' && strings.HasPrefix(s[i:], "{-#"):
		return metadataOpen, i + 3
	case c == '-' || c == '{' || c == '/' || classes[c] == inPunctuation:
		return kind(c), i + 1
	case c == '@':
		return '@', p.scanSymbol(s, i)
	case strings.HasPrefix(s[i:], "..."):
		return ellipsis, i + 3
	}
	if r, size := utf8.DecodeRuneInString(s[i:]); r != utf8.RuneError || size > 1 {
		p.Failf(Pos(i), "unexpected character %+q", r)
	}
	p.Failf(Pos(i), "unexpected byte 0x%02X: MLIR text is UTF-8", s[i])
	return 0, 0
}

func (p *Parser) scanSuffix(s string, i int) int {
	end := suffixEnd(s, i+1)
	if end == i+1 {
		p.Failf(Pos(i), "expected a name after '%c'", s[i])
	}
	return end
}

// suffixEnd finds the end of a name after a sigil: digits alone, or no digit first.
func suffixEnd(s string, i int) int {
	if core.IsDigit(byteAt(s, i)) {
		return span(s, i, inDigits)
	}
	return span(s, i, inSuffix)
}

func (p *Parser) scanSymbol(s string, i int) int {
	c := byteAt(s, i+1)
	if c == '"' {
		return p.scanString(s, i+1)
	}
	if !core.IsLetter(c) && c != '_' {
		p.Failf(Pos(i), "expected a letter, '_' or a string after '@'")
	}
	return span(s, i+1, inWord)
}

func (p *Parser) scanString(s string, i int) int {
	end, err := core.SkipString(s, i)
	if err != nil {
		p.Failf(Pos(end), "%v", err)
	}
	return end
}

func scanNumber(s string, i int) (k kind, end int) {
	if s[i] == '0' && byteAt(s, i+1) == 'x' && core.IsHexDigit(byteAt(s, i+2)) {
		for i += 2; core.IsHexDigit(byteAt(s, i)); {
			i++
		}
		return integer, i
	}
	if i = span(s, i, inDigits); byteAt(s, i) != '.' {
		return integer, i
	}
	if i = span(s, i+1, inDigits); byteAt(s, i)|0x20 == 'e' {
		digits := i + 1
		if c := byteAt(s, digits); c == '+' || c == '-' {
			digits++
		}
		if core.IsDigit(byteAt(s, digits)) {
			i = span(s, digits, inDigits)
		}
	}
	return float, i
}

// unquote returns the bytes that a well-formed string literal stands for.
func unquote(literal string) string {
	s := literal[1 : len(literal)-1]
	if !strings.Contains(s, `\`) {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' {
			switch i++; s[i] {
			case 'n':
				c = '\n'
			case 't':
				c = '\t'
			case '"', '\\':
				c = s[i]
			default:
				c = hexValue(s[i])<<4 | hexValue(s[i+1])
				i++
			}
		}
		out = append(out, c)
	}
	return core.Freeze(out)
}

// hexValue returns the value of a hexadecimal digit.
func hexValue(c byte) byte { return c&15 + 9*(c>>6) }
