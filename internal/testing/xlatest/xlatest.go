// Package xlatest gives StableHLO to jaxlib from tests: to read it, as the reference
// that gomlir is compared with, and to run it on XLA.
//
// The environment variable JAX_PYTHON names a Python that has JAX. Without it a test
// is skipped, or fails if GOMLIR_REQUIRE_JAX is set, as it is in CI.
package xlatest

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
)

//go:embed testdata/runner.py
var runner string

// Python runs a program on the input, and returns what it prints.
func Python(tb testing.TB, program string, input []byte) []byte {
	tb.Helper()
	python := os.Getenv("JAX_PYTHON")
	if python == "" && os.Getenv("GOMLIR_REQUIRE_JAX") != "" {
		tb.Fatal("JAX_PYTHON is not set, and GOMLIR_REQUIRE_JAX is")
	} else if python == "" {
		tb.Skip("JAX_PYTHON does not name a Python that has JAX")
	}
	var messages bytes.Buffer
	cmd := exec.CommandContext(tb.Context(), python, "-c", program)
	cmd.Env = append(cmd.Environ(), "JAX_PLATFORMS=cpu")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &messages
	out, err := cmd.Output()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", python, err, &messages)
	}
	return out
}

// A Request is a module for jaxlib to read.
type Request struct {
	Text string
	// Run asks XLA to call main, with the elements of each argument in row-major order.
	Run       bool
	Arguments [][]float64
}

// An Answer is the Error with which jaxlib refuses a module, or else its two printed
// forms or, if it was run, the elements of each result.
type Answer struct {
	Error           string
	Custom, Generic string
	Results         [][]float64
}

// Ask answers all the requests in one process, since that is slow to start.
func Ask(tb testing.TB, requests ...Request) (answers []Answer) {
	tb.Helper()
	input, err := json.Marshal(requests)
	if err == nil {
		err = json.Unmarshal(Python(tb, runner, input), &answers)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return answers
}
