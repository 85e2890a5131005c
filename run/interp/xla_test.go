package interp_test

import (
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/cmplx"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/xlatest"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

//go:embed testdata/xla.py
var xlaScript string

var rounds = flag.Int("rounds", 2, "how often TestAgainstXLA draws its shapes and options")

func TestAgainstXLA(t *testing.T) {
	t.Parallel()
	type array struct {
		Shape []int64
		Data  []byte
	}
	var cases []struct {
		Name, Text         string
		Arguments, Results []array
	}
	if err := json.Unmarshal(xlatest.Python(t, xlaScript, fmt.Append(nil, *rounds)), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			program := load(t, c.Text)
			inputs, _, _ := program.Signature("main")
			var args []run.Value
			for i, a := range c.Arguments {
				_, e, _ := run.ArrayType(inputs[i].(types.Shaped))
				args = append(args, run.ArrayOfBytes(e, a.Data, a.Shape...))
			}
			results := call(t, program, "main", args...)
			for i, want := range c.Results {
				if fault := disagreement(results[i], run.ArrayOfBytes(results[i].Element(), want.Data, want.Shape...)); fault != "" {
					t.Errorf("result %d: %s", i, fault)
				}
			}
			if t.Failed() && len(c.Text) < 3000 {
				t.Log(c.Text)
			}
		})
	}
}

// disagreement describes the first element that is off by more than a few roundings,
// of itself or of a sum of numbers near 1.
func disagreement(got, want run.Value) string {
	if fmt.Sprint(got.Shape()) != fmt.Sprint(want.Shape()) {
		return fmt.Sprintf("the shape is %v, want %v", got.Shape(), want.Shape())
	}
	e, tolerance := got.Element(), 0.0
	if e.IsFloat() && e.Width() > 8 {
		tolerance = math.Ldexp(1, -number.Precision(e.Format())*2/3)
	}
	widen := func(v run.Value) complex128 {
		if e.IsComplex() {
			re, im := v.Parts()
			return complex(re.Float().Float64(), im.Float().Float64())
		}
		return complex(v.Float().Float64(), 0)
	}
	for i := range want.Len() {
		x, y := got.At(i), want.At(i)
		if string(x.Bytes()) == string(y.Bytes()) {
			continue
		}
		if e.IsFloat() {
			if a, b := widen(x), widen(y); cmplx.IsNaN(a) && cmplx.IsNaN(b) || !cmplx.IsInf(b) && cmplx.Abs(a-b) <= tolerance*max(cmplx.Abs(b), 4) {
				continue
			}
		}
		return fmt.Sprintf("element %d is %v, want %v", i, x, y)
	}
	return ""
}
