package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const program = `
func.func @main(%t: tensor<2x?xf32>, %n: i8, %x: f16) -> (tensor<2x?xf32>, i8, f16, i1) {
  %squares = arith.mulf %t, %t : tensor<2x?xf32>
  %hundred = arith.constant 100 : i8
  %quotient = arith.divsi %hundred, %n : i8
  %yes = arith.constant true
  return %squares, %quotient, %x, %yes : tensor<2x?xf32>, i8, f16, i1
}
func.func @forever() {
  cf.br ^loop
^loop:
  cf.br ^loop
}`

func invoke(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	status := command(t.Context(), append([]string{"--engine=interpreter"}, args...), strings.NewReader(program), &out, &out)
	return fmt.Sprintf("%d %s", status, &out)
}

const matrix = "--input=dense<[[1.0, 2.0], [3.0, 0x7F800000]]> : tensor<2x2xf32>"

func TestCommand(t *testing.T) {
	for want, args := range map[string][]string{
		"0 dense<[[1.000000e+00, 4.000000e+00], [9.000000e+00, 0x7F800000]]> : tensor<2x2xf32>\n-14 : i8\n2.000000e+00 : f16\ntrue\n": {matrix, "--input=-7", "--input=2"},
		`0 [[[1,4],[9,"inf"]],50,"nan",true]` + "\n": {matrix, "--input=2 : i8", "--input=nan", "-", "--json"},
		"1 <stdin>:5:15: error: arith.divsi: division by zero\n  %quotient = arith.divsi %hundred, %n : i8\n              ^\n": {matrix, "--input=0", "--input=0"},
		"1 gomlir-run: error: input 1: i8 has no room for 256\n":                                                               {matrix, "--input=256", "--input=0"},
		"1 <stdin>:0: error: the module defines no function @other\n":                                                          {"--entry=other"},
		"1 gomlir-run: error: @forever has 0 results, and --output is given 1 times\n":                                         {"--entry=forever", "--output=x.npy"},
	} {
		if diff := cmp.Diff(want, invoke(t, args...)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", args, diff)
		}
	}
	if got := invoke(t, "--entry=forever", "--timeout=1ms"); !strings.HasPrefix(got, "1 ") {
		t.Errorf("got %s", got)
	}
}

func TestModel(t *testing.T) {
	const model = `!q = tensor<2x!quant.uniform<u8:f32, 0.5>>
func.func @main(%x: !q) -> (tuple<tensor<2xf32>, !stablehlo.token>, !q) {
  %0 = stablehlo.uniform_dequantize %x : (!q) -> tensor<2xf32>
  %1 = stablehlo.create_token : !stablehlo.token
  %2 = stablehlo.tuple %0, %1 : tuple<tensor<2xf32>, !stablehlo.token>
  return %2, %x : tuple<tensor<2xf32>, !stablehlo.token>, !q
}`
	for flag, want := range map[string]string{
		"--json":       "[[[0.5,100],null],[1,200]]\n",
		"--entry=main": "dense<[5.000000e-01, 1.000000e+02]> : tensor<2xf32>\ndense<[1, 200]> : tensor<2xui8>\n",
	} {
		var out strings.Builder
		if command(t.Context(), []string{flag, "--input=dense<[1, 200]>"}, strings.NewReader(model), &out, &out); out.String() != want {
			t.Errorf("with %s: got %s, want %s", flag, &out, want)
		}
	}
}

func TestResultsComeBackFromNumPyFiles(t *testing.T) {
	squares, quotient := filepath.Join(t.TempDir(), "squares.npy"), filepath.Join(t.TempDir(), "quotient.npy")
	if got := invoke(t, matrix, "--input=-7", "--input=2", "--output", squares, "--output", quotient, "--json"); got != "0 [2,true]\n" {
		t.Fatalf("got %s", got)
	}
	if got := invoke(t, "--input", squares, "--input", quotient, "--input=0.5", "--json"); got != `0 [[[1,16],[81,"inf"]],-7,0.5,true]`+"\n" {
		t.Errorf("got %s", got)
	}
}

func numPyFile(header, data string) []byte {
	return []byte(numPyMagic + "\x01\x00" + string([]byte{byte(len(header)), 0}) + header + data)
}

func TestOtherNumPyFiles(t *testing.T) {
	for want, file := range map[string][]byte{
		"dense<[[1, 3, 5], [2, 4, 6]]> : tensor<2x3xi16>":                   numPyFile("{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }", "\x00\x01\x00\x02\x00\x03\x00\x04\x00\x05\x00\x06"),
		"dense<true> : tensor<i1>":                                          numPyFile("{'descr': '|b1', 'fortran_order': False, 'shape': (), }", "\x01"),
		"expected as many elements as array<9xui8> has, found 1":            numPyFile("{'descr': '|u1', 'fortran_order': False, 'shape': (9,), }", "\x01"),
		`expected booleans, integers, floats or complex numbers, found "O"`: numPyFile("{'descr': '|O', 'fortran_order': False, 'shape': (), }", ""),
		"expected a NumPy file of version 1, 2 or 3":                        []byte("text"),
	} {
		v, err := decodeNumPy(file)
		got := v.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzNumPy(f *testing.F) {
	f.Add(numPyFile("{'descr': '>c8', 'fortran_order': True, 'shape': (1, 1), }", "12345678"))
	f.Fuzz(func(t *testing.T, file []byte) {
		v, err := decodeNumPy(file)
		if err != nil {
			return
		}
		written, err := encodeNumPy(v)
		if err != nil {
			t.Fatal(err)
		}
		if again, err := decodeNumPy(written); err != nil || !bytes.Equal(again.Bytes(), v.Bytes()) || !slices.Equal(again.Shape(), v.Shape()) {
			t.Errorf("%v came back as %v, %v", v, again, err)
		}
	})
}
