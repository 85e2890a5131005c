package main

import (
	"io"
	"strconv"

	"github.com/gomlir/gomlir/run"
)

// writeJSON writes one array with an entry for each value. An array is nested arrays, a
// complex number a pair, and a float that is not finite a string.
func writeJSON(out io.Writer, values []run.Value) error {
	_, err := out.Write(append(appendValues(nil, values), '\n'))
	return err
}

// appendValues writes a tuple as an array, and a token as null.
func appendValues(text []byte, values []run.Value) []byte {
	return appendList(text, len(values), func(text []byte, i int) []byte {
		if members, ok := values[i].Opaque().([]run.Value); ok {
			return appendValues(text, members)
		} else if values[i].Opaque() != nil {
			return append(text, "null"...)
		}
		next := 0
		var nest func(text []byte, shape []int64) []byte
		nest = func(text []byte, shape []int64) []byte {
			if len(shape) > 0 {
				return appendList(text, int(shape[0]), func(text []byte, _ int) []byte { return nest(text, shape[1:]) })
			}
			next++
			return appendScalar(text, values[i].At(next-1))
		}
		return nest(text, values[i].Shape())
	})
}

func appendList(text []byte, n int, entry func(text []byte, i int) []byte) []byte {
	text = append(text, '[')
	for i := range n {
		if i > 0 {
			text = append(text, ',')
		}
		text = entry(text, i)
	}
	return append(text, ']')
}

func appendScalar(text []byte, v run.Value) []byte {
	switch e := v.Element(); {
	case e.IsComplex():
		re, im := v.Parts()
		return append(appendScalar(append(appendScalar(append(text, '['), re), ','), im), ']')
	case e.IsFloat() && v.Float().IsNaN():
		return append(text, `"nan"`...)
	case e.IsFloat() && v.Float().IsInf():
		return strconv.AppendQuote(text, map[bool]string{false: "inf", true: "-inf"}[v.Float().Signbit()])
	case e.IsFloat() && e.Width() > 64:
		return v.Float().Big().Append(text, 'g', -1)
	case e.IsFloat():
		return strconv.AppendFloat(text, v.Float().Float64(), 'g', -1, 64)
	case e.Width() == 1:
		return strconv.AppendBool(text, v.Bits() != 0)
	case e.IsUnsigned():
		return v.Int().Unsigned().Append(text, 10)
	}
	return v.Int().Signed().Append(text, 10)
}
