package reader

import (
	"encoding/hex"
	"errors"
	"runtime"
	"strings"
	"sync"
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
	workers := min(runtime.GOMAXPROCS(0), len(digits)/pieceBytes)
	if workers < 2 {
		return hex.DecodeString(digits)
	}
	data, errs := make([]byte, len(digits)/2), make([]error, workers)
	share := len(data)/workers + 1
	var group sync.WaitGroup
	for i := range workers {
		from, to := 2*i*share, min(2*(i+1)*share, len(digits))
		group.Go(func() { _, errs[i] = hex.Decode(data[from/2:], []byte(digits[from:to])) })
	}
	group.Wait()
	return data, errors.Join(errs...)
}
