package main

import (
	"fmt"
	"math/big"
	"os"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// readInput returns the argument that an --input gives for a type.
func readInput(text string, t ir.Type, limit int64) (run.Value, error) {
	if strings.HasSuffix(text, ".npy") {
		data, err := os.ReadFile(text)
		if err != nil {
			return run.Value{}, err
		}
		v, err := decodeNumPy(data)
		if err != nil {
			return run.Value{}, fmt.Errorf("%s: %w", text, err)
		}
		if _, isScalar := run.ElementOf(t); isScalar && len(v.Shape()) == 0 {
			v = v.At(0)
		}
		return v, nil
	}
	if e, ok := run.ElementOf(t); ok && !e.IsComplex() {
		if v, ok, err := readNumber(text, e); ok {
			return v, err
		}
	}
	if shaped, ok := t.(types.Shaped); ok && types.HasStaticShape(shaped) && !strings.Contains(text, ":") {
		element := shaped.Element()
		if e, ok := run.ElementOf(element); ok { // for a quantized type, the integer that stores it
			element = e.Type(t.Context())
		}
		text += " : " + types.TensorOf(element, shaped.Shape()...).String()
	}
	a, err := parser.ParseAttribute(t.Context(), text, parser.Filename("--input"))
	if err != nil {
		return run.Value{}, err
	}
	return run.Constant(a, limit)
}

// readNumber reads a number that states no type, and reports whether the text is one.
func readNumber(text string, e run.Element) (v run.Value, ok bool, err error) {
	if e.IsFloat() {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return v, false, nil //nolint:nilerr // it may be a constant
		}
		if exact, _, err := big.ParseFloat(text, 0, 256, big.ToNearestEven); err == nil && x != 0 {
			return run.OfFloat(number.FloatOfBig(exact, e.Format())), true, nil
		}
		return run.OfFloat(number.FloatOf(x, e.Format())), true, nil
	}
	base := 10
	if strings.HasPrefix(strings.TrimPrefix(text, "-"), "0x") {
		base = 0
	}
	exact, ok := new(big.Int).SetString(text, base)
	if !ok {
		return v, false, nil
	}
	x := number.IntOfBig(exact, e.Width())
	if x.Unsigned().Cmp(exact) != 0 && (e.IsUnsigned() || x.Signed().Cmp(exact) != 0) {
		return v, true, fmt.Errorf("%v has no room for %s", e, text)
	}
	return run.OfInt(x), true, nil
}
