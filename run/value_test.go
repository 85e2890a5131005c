package run_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
)

func constant(t *testing.T, text string) run.Value {
	t.Helper()
	a, err := parser.ParseAttribute(ir.NewContext(), text)
	if err != nil {
		t.Fatal(err)
	}
	v, err := run.Constant(a, 1<<10)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestConstantsComeBackAsTheyWent(t *testing.T) {
	for _, text := range []string{
		"true", "-3 : i4", "200 : ui8", "7 : index", "-36893488147419103232 : i77", "1.500000e+00 : f80",
		"[1.000000e+00 : f16, 2.000000e+00 : f16]", "dense<[true, false]> : tensor<2xi1>", "dense<-5> : tensor<2x3xi24>",
		"dense<> : tensor<0x2xf32>", "dense<[(1,2), (-3,4)]> : tensor<2xcomplex<i17>>", "dense<[1.000000e+00, 2.000000e+00]> : tensor<2xtf32>",
	} {
		if got := constant(t, text).String(); got != text {
			t.Errorf("%s came back as %s", text, got)
		}
	}
	if got, want := constant(t, "sparse<[[1, 0]], [7]> : tensor<2x2xi8>").String(), "dense<[[0, 0], [7, 0]]> : tensor<2x2xi8>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSplatsHaveALimit(t *testing.T) {
	a, _ := parser.ParseAttribute(ir.NewContext(), "dense<1> : tensor<1000000x1000000xi64>")
	if _, err := run.Constant(a, 1<<20); !errors.Is(err, run.ErrMemory) {
		t.Errorf("got %v", err)
	}
}

func TestGoNumbers(t *testing.T) {
	data := []float32{1, 2}
	shared, err := run.Elements[float32](run.Array(data, 2))
	if err != nil || &shared[0] != &data[0] {
		t.Errorf("the elements are a copy, or %v", err)
	}
	narrow, _ := run.Elements[int8](constant(t, "dense<[-3, 5]> : tensor<2xi4>"))
	if diff := cmp.Diff([]int8{-3, 5}, narrow); diff != "" {
		t.Error(diff)
	}
	if z, err := run.As[complex128](run.Scalar(1 + 2i)); z != 1+2i || err != nil {
		t.Errorf("got %v, %v", z, err)
	}
	if _, err := run.As[int32](run.Scalar[float32](1)); err == nil {
		t.Error("a float was taken for an integer")
	}
	if n := testing.AllocsPerRun(10, func() { _, _ = run.As[float64](run.Scalar(float64(len(data)))) }); n != 0 {
		t.Errorf("a scalar takes %v allocations", n)
	}
}

func TestCheck(t *testing.T) {
	six := make([]int32, 6)
	for _, test := range []struct {
		v         run.Value
		typ, want string
	}{
		{run.Scalar(1), "index", ""},
		{run.Scalar[uint8](1), "i4", ""},
		{run.Scalar(1), "i32", "expected i32, found i64"},
		{run.Scalar[int8](1), "i1", "expected i1, found i8"},
		{run.Array(six, 2, 3), "memref<?x3xi32>", ""},
		{run.Array(six, 2, 3), "tensor<*xi32>", ""},
		{run.Array(six, 2, 3), "memref<2xvector<3xi32>>", ""},
		{run.Array(six, 3, 2), "tensor<?x3xi32>", "expected tensor<?x3xi32>, found array<3x2xi32>"},
		{run.Array(six, 7), "memref<?xi32>", "expected as many elements as array<7xi32> has, found 6"},
		{run.Array(six, -2, -3), "memref<?x?xi32>", "expected as many elements as array<-2x-3xi32> has, found 6"},
		{run.Value{}, "f32", "expected f32, found Go's <nil>"},
	} {
		typ, err := parser.ParseType(ir.NewContext(), test.typ)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if err := test.v.Check(typ); err != nil {
			got = err.Error()
		}
		if got != test.want {
			t.Errorf("for %s: got %q, want %q", test.typ, got, test.want)
		}
	}
}
