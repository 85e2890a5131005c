package reader

import (
	"encoding/hex"
	"strings"

	"github.com/gomlir/gomlir/internal/base/share"
)

// hexString reads a string of the form "0x…".
func (p *Parser) hexString() []byte {
	pos, text := p.Pos(), p.take(quoted, "a string of hexadecimal digits")
	digits, ok := strings.CutPrefix(text[1:len(text)-1], "0x")
	data, err := decodeHex(digits)
	if !ok || err != nil {
		p.Failf(pos, `expected "0x" and two hexadecimal digits for each byte, found %s`, shorten(text))
	}
	return data
}

// decodeHex decodes a long string on several goroutines.
func decodeHex(digits string) ([]byte, error) {
	if len(digits) < 2*pieceBytes {
		return hex.DecodeString(digits)
	}
	var pool share.Pool
	pool.Fill()
	data := make([]byte, len(digits)/2)
	return data, pool.Try((len(digits)+pieceBytes-1)/pieceBytes, func(i int) error {
		from := i * pieceBytes
		_, err := hex.Decode(data[from/2:], []byte(digits[from:min(from+pieceBytes, len(digits))]))
		return err
	})
}
