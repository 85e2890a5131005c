package reader

import (
	"hash/maphash"
	"strings"

	"github.com/gomlir/gomlir/ir"
)

// A spelling is a short type that has been read, such as tensor<4x?xf32>, with its text.
// It fills one line of the processor's cache, where finding the type in the Context takes several.
type spelling struct {
	typ    ir.Type
	length uint8
	text   [47]byte
}

type spellings struct {
	seed  maphash.Seed
	slots [2048]spelling
}

// nextSpelling returns what may be the type in angle brackets that comes next, and its
// place in the table, or nil.
func (p *Parser) nextSpelling() (s *spelling, text string) {
	if len(p.src) < minRepetitive {
		return nil, ""
	}
	text = p.src[p.start:min(p.start+len(s.text), len(p.src))]
	if text = text[:strings.IndexByte(text, '>')+1]; text == "" {
		return nil, ""
	}
	if p.spellings == nil {
		p.spellings = &spellings{seed: maphash.MakeSeed()}
	}
	return &p.spellings.slots[maphash.String(p.spellings.seed, text)%uint64(len(p.spellings.slots))], text
}

// is reports whether s, which may be nil, has the text.
func (s *spelling) is(text string) bool { return s != nil && string(s.text[:s.length]) == text }

// remember keeps t, unless reading its text may nest deeper, count towards a limit or warn.
func (s *spelling) remember(text string, t ir.Type) {
	if !strings.ContainsAny(text, "!#,(") {
		s.typ, s.length = t, uint8(copy(s.text[:], text))
	}
}
