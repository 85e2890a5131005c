// Speller spells numbers with a recurrent network that was trained in JAX:
//
//	go run ./examples/speller 7 42 815
//
// The model and its weights are one embedded file, which train.py made with jax.export.
// So the program is a static binary, and needs neither Python nor cgo.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects/stablehlo/hlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
)

//go:embed model.jaxexport
var model []byte

// load returns the model as a program, which many goroutines may call at once.
func load(ctx context.Context) (*run.Program, error) {
	module, err := bytecode.ReadInPlace(ir.NewContext(hlo.Dialects()...), model)
	if err != nil {
		return nil, err
	}
	return interp.Load(ctx, module)
}

// spell runs one batch, of any size but zero.
func spell(ctx context.Context, program *run.Program, numbers []int32) ([]string, error) {
	results, err := program.Call(ctx, "main", run.Array(numbers, int64(len(numbers))))
	if err != nil {
		return nil, err
	}
	letters, err := run.Elements[uint8](results[0])
	if err != nil {
		return nil, err
	}
	var words []string
	for row := range slices.Chunk(letters, int(results[0].Shape()[1])) {
		words = append(words, string(bytes.TrimRight(row, "\x00")))
	}
	return words, nil
}

func main() {
	log.SetFlags(0)
	var numbers []int32
	for _, arg := range os.Args[1:] {
		n, err := strconv.ParseUint(arg, 10, 16)
		if err != nil || n > 999 {
			log.Fatalf("expected a number from 0 to 999, found %q", arg)
		}
		numbers = append(numbers, int32(n))
	}
	if numbers == nil {
		numbers = []int32{7, 42, 815}
	}
	program, err := load(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	words, err := spell(context.Background(), program, numbers)
	if err != nil {
		log.Fatal(err)
	}
	for i, n := range numbers {
		fmt.Println(n, words[i])
	}
}
