package mlirbc

import (
	"bufio"
	"bytes"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/dialects/builtin"
	text "github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
)

func numbers(values ...uint64) (encoded []byte) {
	for _, v := range values {
		encoded = appendUint(encoded, v)
	}
	return encoded
}

func TestNumbersOfEveryLength(t *testing.T) {
	for shift := range 64 {
		for _, v := range []uint64{1<<shift - 1, 1 << shift, math.MaxUint64 >> shift} {
			for _, after := range []int{0, 8} { // the last bytes of a file are read another way
				data := append(numbers(v), bytes.Repeat([]byte{0xFF}, after)...)
				r := reader{cursor: cursor{end: len(data)}, data: data}
				if got := r.Uint(); got != v || r.left() != after {
					t.Errorf("%#x is read from %x as %#x, with %d bytes left", v, data, got, r.left())
				}
			}
		}
	}
}

// handMade returns a file of version 3 with the one op name demo.op, the unknown
// location and the index type. One of its sections is replaced.
func handMade(t *testing.T, replaced section, with []byte) []byte {
	t.Helper()
	var file bytes.Buffer
	s := stream{Writer: bufio.NewWriter(&file)}
	s.put(&buffer{bytes: slices.Concat([]byte(magic), numbers(useOrders), []byte{0})})
	for id, contents := range [...][]byte{
		stringSection:    append(numbers(3, 3, 5, 8), "builtin\x00demo\x00op\x00"...),
		dialectSection:   numbers(2, flagged(0, false), flagged(1, false), 1, 1, 2),
		entrySection:     numbers(unknownCode, indexCode),
		entrySizeSection: numbers(1, 1, 0, 2, flagged(1, true), flagged(1, true)),
		opSection:        top(opWith(0)),
	} {
		if section(id) == replaced {
			contents = with
		}
		s.section(section(id), 1, &buffer{bytes: contents})
	}
	if err := s.Flush(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// opWith returns a demo.op whose parts are the numbers.
func opWith(mask byte, parts ...uint64) []byte {
	return slices.Concat(numbers(0), []byte{mask}, numbers(0), numbers(parts...))
}

func top(op ...[]byte) []byte { return append(numbers(flagged(1, false)), slices.Concat(op...)...) }

// selfUser returns an op around one that uses its own result twice, in the given order.
func selfUser(order ...uint64) []byte {
	return top(opWith(hasRegions, flagged(1, false), 1, 1, flagged(1, false)),
		opWith(hasResults|hasOperands|hasUseOrders, append([]uint64{1, 0, 2, 0, 0}, order...)...))
}

func TestHandMadeFiles(t *testing.T) {
	const many = 1 << 40
	version := []byte{byte(dialectVersionSection), 3, 0}
	filler := make([]byte, 100_000)
	for name, test := range map[string]struct {
		id       section
		contents []byte
		want     string // in the error, or else in a warning
	}{
		"nothing wrong":    {opSection, selfUser(flagged(2, false), 1, 0), ""},
		"many strings":     {stringSection, numbers(many), "expected 1099511627776 items"},
		"many dialects":    {dialectSection, numbers(many), "items"},
		"many attributes":  {entrySizeSection, numbers(many, 0), "items"},
		"many results":     {opSection, top(opWith(hasResults, many)), "items"},
		"many regions":     {opSection, top(opWith(hasRegions, many<<1)), "items"},
		"many blocks":      {opSection, top(opWith(hasRegions, flagged(1, false), many)), "items"},
		"many values":      {opSection, top(opWith(hasRegions, flagged(1, false), 1, many)), "items"},
		"bytes used twice": {opSection, top(bytes.Repeat(opWith(hasRegions, flagged(1, false), 1, 100_000, flagged(1, false)), 5000), filler), "spoken for"},
		"top arguments":    {opSection, append(numbers(flagged(0, true), 1, 0, 0), 0), "no arguments"},
		"a place twice":    {opSection, selfUser(flagged(2, false), 1, 1), "a position for each use"},
		"a place too few":  {opSection, selfUser(flagged(1, false), 0), "a position for each use"},
		"half a pair":      {opSection, selfUser(flagged(1, true), 0), "a position for each use"},
		"known version":    {dialectSection, slices.Concat(numbers(1, flagged(0, true)), version), "version of dialect builtin"},
		"unknown version":  {dialectSection, slices.Concat(numbers(2, 0, flagged(1, true)), version, numbers(1, 1, 2)), "is dropped"},
	} {
		t.Run(name, func(t *testing.T) {
			data, config, said := handMade(t, test.id, test.contents), text.DefaultConfig(), ""
			config.AllowUnregistered, config.Warn = true, func(d *ir.Diagnostic) { said = d.Message }
			ctx := ir.NewContext(builtin.Dialect)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if _, _, err := Read(ctx, data, false, config); err != nil {
				said = err.Message
			}
			runtime.ReadMemStats(&after)
			if !strings.Contains(said, test.want) || (said == "") != (test.want == "") {
				t.Errorf("got %q, want %q", said, test.want)
			}
			if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
				t.Errorf("reading %d bytes took %d", len(data), used)
			}
		})
	}
}
