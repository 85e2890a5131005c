// Package library has the functions that a program may declare and call with no
// [run.Supply], in either engine: those of MLIR's runner utilities that print or tell
// the time, and those of C on floats. It also writes what vector.print does.
//
// An engine gives a pointer to such a function as an array of the bytes from there on.
package library

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

// Lookup returns the function with a name, which prints to out, or nil.
func Lookup(name string, out io.Writer) run.Function {
	name = strings.TrimPrefix(name, "_mlir_ciface_")
	if text := printerNamed(name); text != nil {
		return func(_ context.Context, args []run.Value) ([]run.Value, error) {
			data, results, err := text(args)
			if err == nil {
				_, err = out.Write(data)
			}
			return results, err
		}
	}
	switch name {
	case "rtclock":
		return func(context.Context, []run.Value) ([]run.Value, error) {
			return []run.Value{run.Scalar(float64(time.Now().UnixMicro()) / 1e6)}, nil
		}
	case "fflush": // each print is written at once
		return func(context.Context, []run.Value) ([]run.Value, error) { return []run.Value{run.Scalar[int32](0)}, nil }
	case "nanoTime":
		return func(context.Context, []run.Value) ([]run.Value, error) {
			return []run.Value{run.Scalar(time.Now().UnixNano())}, nil
		}
	}
	if f := libm(name, types.FormatF64); f != nil || !strings.HasSuffix(name, "f") {
		return f
	}
	return libm(strings.TrimSuffix(name, "f"), types.FormatF32)
}

// A printer returns what a function prints, and its results.
type printer func(args []run.Value) ([]byte, []run.Value, error)

func printerNamed(name string) printer {
	punctuation := map[string]string{"printOpen": "( ", "printClose": " )", "printComma": ", ", "printNewline": "\n"}
	switch name {
	case "printOpen", "printClose", "printComma", "printNewline":
		return func([]run.Value) ([]byte, []run.Value, error) { return []byte(punctuation[name]), nil, nil }
	case "printI64", "printF16", "printBF16", "printF32", "printF64":
		return ofOne(false, func(v run.Value) []byte { return AppendNumber(nil, asFloat(v, name)) })
	case "printU64":
		return ofOne(false, func(v run.Value) []byte { return v.Int().Unsigned().Append(nil, 10) })
	case "printFlops":
		return ofOne(false, func(v run.Value) []byte { return fmt.Appendf(nil, "%f GFLOPS\n", v.Float().Float64()/1e9) })
	case "printString":
		return ofOne(true, untilZero)
	case "puts":
		return withResult(ofOne(true, func(v run.Value) []byte { return append(untilZero(v), '\n') }))
	case "putchar":
		return withResult(ofOne(false, func(v run.Value) []byte { return []byte{byte(v.Bits())} }))
	}
	kind, ok := strings.CutPrefix(name, "printMemref")
	if !ok || kind == "" {
		return nil
	}
	return ofOne(true, func(v run.Value) []byte {
		var text []byte
		if kind[0] > '9' { // not as in printMemref2dF32
			text = append(text, "Unranked "...)
		}
		if text = appendDescriptor(text, v.Shape()); !strings.HasPrefix(kind, "Shape") {
			text = appendRows(append(text, " data = \n"...), v)
		}
		return append(text, '\n')
	})
}

// PrintedElement returns the type of the elements that a function such as printMemrefF32 prints,
// or nil if the name is not of one.
func PrintedElement(name string) ir.Type {
	suffix, ok := strings.CutPrefix(strings.TrimPrefix(name, "_mlir_ciface_"), "printMemref")
	if !ok {
		return nil
	}
	ctx := ir.NewContext()
	return map[string]ir.Type{
		"I8": types.I8(ctx), "I16": types.I16(ctx), "I32": types.I32(ctx), "I64": types.I64(ctx), "Ind": types.Index(ctx),
		"F16": types.F16(ctx), "BF16": types.BF16(ctx), "F32": types.F32(ctx), "F64": types.F64(ctx),
		"C32": types.ComplexOf(types.F32(ctx)), "C64": types.ComplexOf(types.F64(ctx)),
	}[strings.TrimPrefix(suffix, "Shape")]
}

// asFloat reads an integer as the 16-bit float that C passes in it.
func asFloat(v run.Value, function string) run.Value {
	format, ok := map[string]types.FloatFormat{"printF16": types.FormatF16, "printBF16": types.FormatBF16}[function]
	if !ok || v.Element().IsFloat() {
		return v
	}
	return run.OfFloat(v.Int().ResizeU(16).Bitcast(format))
}

func untilZero(v run.Value) []byte {
	text, _, _ := bytes.Cut(v.Bytes(), []byte{0})
	return bytes.Clone(text)
}

var errDeclaration = errors.New("it is declared with other arguments than it takes")

func ofOne(array bool, text func(run.Value) []byte) printer {
	return func(args []run.Value) ([]byte, []run.Value, error) {
		if len(args) != 1 || args[0].IsArray() != array || args[0].Element() == (run.Element{}) {
			return nil, nil, errDeclaration
		}
		return text(args[0]), nil, nil
	}
}

// withResult makes a printer return its last character, which is never negative.
func withResult(p printer) printer {
	return func(args []run.Value) ([]byte, []run.Value, error) {
		text, _, err := p(args)
		if err != nil {
			return nil, nil, err
		}
		return text, []run.Value{run.Scalar(int32(text[len(text)-1]))}, nil
	}
}

// libm returns the function of C with the name, at the precision of a format, or nil.
func libm(name string, format types.FloatFormat) run.Function {
	f, ok := number.FunctionNamed(name)
	if !ok {
		return nil
	}
	return func(_ context.Context, args []run.Value) ([]run.Value, error) {
		var x [3]number.Float
		if len(args) != f.Arity {
			return nil, errDeclaration
		}
		for i, arg := range args {
			if arg.IsArray() || !arg.Element().IsFloat() || arg.Element().Format() != format {
				return nil, errDeclaration
			}
			x[i] = arg.Float()
		}
		result, _ := f.Apply(x[0], x[1], x[2]) // these formats have a pattern for every result
		return []run.Value{run.OfFloat(result)}, nil
	}
}
