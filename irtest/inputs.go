package irtest

import (
	"fmt"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

const (
	smallWidth = 8       // up to which an argument takes every value
	maxInputs  = 1 << 16 // that are tried, if those are all the combinations
	maxMixed   = 1 << 12 // the same, where some arguments take only samples
	someInputs = 1 << 9  // that are picked if there are more
	someArrays = 1 << 4  // the same, where some arguments are arrays
)

// inputs yields the lists of arguments on which a function is tested, in one slice.
func inputs(parameters []ir.Type) (iter.Seq[[]run.Value], error) {
	random := rand.New(rand.NewPCG(1, 2))
	choices, shapes := make([][]run.Value, len(parameters)), make([][]int64, len(parameters))
	combinations, limit, picks := 1, maxInputs, someInputs
	for i, t := range parameters {
		e, ok := run.ElementOf(t)
		if shaped, isShaped := t.(types.Shaped); isShaped {
			if shapes[i], e, ok = run.ArrayType(shaped); shapes[i] == nil {
				shapes[i] = []int64{}
			}
			limit, picks = 0, someArrays
		}
		if !ok {
			return nil, fmt.Errorf("there is no way to make arguments of type %v", t)
		}
		if choices[i] = samples(e, random); e.Width() > smallWidth {
			limit = min(limit, maxMixed)
		}
		combinations = int(min(int64(combinations)*int64(len(choices[i])), maxInputs+1))
	}
	return func(yield func([]run.Value) bool) {
		args := make([]run.Value, len(parameters))
		for n := 0; n < combinations && combinations <= limit || n < picks && combinations > limit; n++ {
			rest := n
			for i, values := range choices {
				switch {
				case shapes[i] != nil:
					args[i] = array(values, shapes[i], int64(n%3+1), random)
				case combinations <= limit:
					args[i], rest = values[rest%len(values)], rest/len(values)
				case limit == 0 && values[0].Element().IsIndex(): // which may be a place in an array
					args[i] = run.ScalarOfBits(values[0].Element(), random.Uint64N(4))
				default:
					args[i] = values[random.IntN(len(values))]
				}
			}
			if !yield(args) {
				return
			}
		}
	}, nil
}

// array returns an array of numbers that are picked from the first and plainest of some.
func array(values []run.Value, shape []int64, dynamic int64, random *rand.Rand) run.Value {
	shape, n := slices.Clone(shape), int64(1)
	for d := range shape {
		if shape[d] == types.Dynamic {
			shape[d] = dynamic
		}
		n *= shape[d]
	}
	if values[0].Element().Width() > smallWidth {
		values = values[:len(ordinary)]
	}
	var data []byte
	for range n {
		data = append(data, values[random.IntN(len(values))].Bytes()...)
	}
	return run.ArrayOfBytes(values[0].Element(), data, shape...)
}

var ordinary = [...]int64{0, 1, 2, 3, 5, 7, -1, -2, -3, 10, 100}

// samples returns all the numbers of a small type, and otherwise the plain ones, those at its edges, and some others.
func samples(e run.Element, random *rand.Rand) (values []run.Value) {
	add := func(data []byte) { values = append(values, run.ArrayOfBytes(e, data).At(0)) }
	if e.IsComplex() {
		parts := samples(e.Part(), random)
		for i, part := range parts {
			add(slices.Concat(part.Bytes(), parts[i*7%max(i+1, min(len(ordinary), len(parts)))].Bytes()))
			add(slices.Concat(parts[i/2].Bytes(), part.Bytes()))
		}
		return values
	}
	addBits := func(x number.Int) { add(run.OfInt(x).Bytes()) }
	width := e.Width()
	if width <= smallWidth {
		for v := range int64(1) << width {
			addBits(number.IntOf(v, width))
		}
		return values
	}
	for _, v := range ordinary {
		if e.IsFloat() {
			addBits(number.FloatOf(float64(v), e.Format()).Bitcast())
		} else {
			addBits(number.IntOf(v, width))
		}
	}
	if e.IsFloat() {
		for _, v := range []float64{math.Copysign(0, -1), 0.5, -1.5, 0.1, math.Inf(1), math.Inf(-1), math.NaN()} {
			addBits(number.FloatOf(v, e.Format()).Bitcast())
		}
		addBits(number.FloatOf(math.Inf(1), e.Format()).Bitcast().Sub(number.IntOf(1, width)))
	}
	for _, bit := range []int{0, width/2 - 1, width / 2, width - 1} {
		power := number.IntOfBig(new(big.Int).Lsh(big.NewInt(1), uint(bit)), width)
		addBits(power)
		addBits(power.Sub(number.IntOf(1, width)))
		addBits(power.Neg())
	}
	for range 6 {
		addBits(number.IntOf(int64(random.Uint64()), width))
	}
	return values
}
