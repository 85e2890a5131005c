package lower_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// A script is the body of a main function.
type script struct{ strings.Builder }

// add appends ops whose names do not clash with those of others.
func (s *script) add(format string, args ...any) {
	fmt.Fprintf(&s.Builder, "scf.execute_region {\n"+format+"\nscf.yield }\n", args...)
}

func (s *script) String() string { return "func.func @main() {\n" + s.Builder.String() + "return }" }

func checkExpansion(t *testing.T, s *script) {
	t.Helper()
	sameOutput(t, interpret(t, parse(t, s.String())), interpret(t, lowered(t, s.String(), expansions)))
}

func TestDivisionsOfAllSmallIntegers(t *testing.T) {
	var s script
	for _, op := range []string{"arith.ceildivsi", "arith.floordivsi", "arith.ceildivui", "math.ipowi"} {
		for x := -8; x < 8; x++ {
			for y := -8; y < 8; y++ {
				if y != 0 && (x != -8 || y != -1) && (x != 0 || y > 0) {
					s.add("%%x = arith.constant %d : i4\n%%y = arith.constant %d : i4\n%%z = %s %%x, %%y : i4\nvector.print %%z : i4", x, y, op)
				}
			}
		}
	}
	checkExpansion(t, &s)
}

// Each value of each format is decoded, and is encoded again along with what lies near it.
func TestSmallFloats(t *testing.T) {
	for format, width := range map[string]int{
		"f4E2M1FN": 4, "f6E2M3FN": 6, "f6E3M2FN": 6, "f8E5M2": 8, "f8E4M3": 8, "f8E4M3FN": 8, "f8E3M4": 8,
		"f8E5M2FNUZ": 8, "f8E4M3FNUZ": 8, "f8E4M3B11FNUZ": 8, "f8E8M0FNU": 8,
	} {
		t.Run(format, func(t *testing.T) {
			var s script
			spell := strings.NewReplacer("SMALL", format, "BITS", fmt.Sprint("i", width)).Replace
			modes := []string{""}
			if width < 8 || strings.HasPrefix(format, "f8E5M2") {
				modes = append(modes, "upward", "downward", "toward_zero", "to_nearest_away")
			}
			for _, mode := range modes {
				s.add(spell(`affine.for %%i = 0 to %d {
					  %%bits = arith.index_cast %%i : index to BITS
					  %%x = arith.bitcast %%bits : BITS to SMALL
					  %%wide = arith.extf %%x : SMALL to f32
					  vector.print %%wide : f32
					  %%normal = math.isnormal %%x : SMALL
					  vector.print %%normal : i1
					  %%all = vector.broadcast %%wide : f32 to vector<7xf32>
					  %%factors = arith.constant dense<[1.0, 1.03125, 1.0625, 1.125, 1.25, 1.3, 1.75]> : vector<7xf32>
					  %%near = arith.mulf %%all, %%factors : vector<7xf32>
					  %%rounded = arith.truncf %%near %s : vector<7xf32> to vector<7xSMALL>
					  %%again = arith.extf %%rounded : vector<7xSMALL> to vector<7xf32>
					  vector.print %%again : vector<7xf32>
					  %%same = arith.maximumf %%x, %%x : SMALL
					  %%shown = arith.extf %%same : SMALL to f64
					  vector.print %%shown : f64
					}`), 1<<width, mode)
			}
			checkExpansion(t, &s)
		})
	}
}

func TestDirectedRounding(t *testing.T) {
	var s script
	for _, mode := range []string{"upward", "downward", "toward_zero", "to_nearest_away"} {
		s.add(`%%x = arith.constant dense<[0.0, -0.0, 1.0, 2049.0, -2049.0, 2050.5, -2051.0, 1.0e9, -1.0e9, 1.0e-20, -1.0e-20, 65519.0]> : vector<12xf32>
			%%y = arith.truncf %%x %s : vector<12xf32> to vector<12xf16>
			%%bits = arith.bitcast %%y : vector<12xf16> to vector<12xi16>
			vector.print %%bits : vector<12xi16>`, mode)
	}
	checkExpansion(t, &s)
}

func TestComplexArithmetic(t *testing.T) {
	const show = "%%re = complex.re %%r : complex<f64>\n%%im = complex.im %%r : complex<f64>\n" +
		"%%both = vector.from_elements %%re, %%im : vector<2xf64>\nvector.print %%both : vector<2xf64>"
	rng := rand.New(rand.NewPCG(1, 2))
	number := func(scale float64) string {
		return fmt.Sprintf("complex.constant [%e, %e] : complex<f64>", scale*rng.NormFloat64(), scale*rng.NormFloat64())
	}
	var s script
	for _, scale := range []float64{1e-3, 1, 1, 1, 3, 20} {
		for op := range strings.FieldsSeq("neg conj sign sqrt rsqrt exp expm1 log log1p cos sin tan tanh") {
			s.add("%%z = %s\n%%r = complex.%s %%z : complex<f64>\n"+show, number(scale), op)
		}
		for op := range strings.FieldsSeq("add sub mul div pow atan2") {
			s.add("%%z = %s\n%%w = %s\n%%r = complex.%s %%z, %%w : complex<f64>\n"+show, number(scale), number(1), op)
		}
	}
	for _, scale := range []float64{1e-200, 1e200} { // whose squares no float holds
		for op := range strings.FieldsSeq("sign sqrt rsqrt log") {
			s.add("%%z = %s\n%%r = complex.%s %%z : complex<f64>\n"+show, number(scale), op)
		}
		s.add("%%z = %s\n%%w = %s\n%%r = complex.div %%z, %%w : complex<f64>\n"+show, number(scale), number(scale))
	}
	for _, z := range []string{"0.0, 0.0", "-4.0, 0.0", "-4.0, -0.0", "0x7FF0000000000000, 0.0", "0xFFF0000000000000, 1.0"} {
		for op := range strings.FieldsSeq("sqrt exp log tanh") {
			s.add("%%z = complex.constant [%s] : complex<f64>\n%%r = complex.%s %%z : complex<f64>\n"+show, strings.ReplaceAll(z, ",", " : f64,")+" : f64", op)
		}
	}
	checkExpansion(t, &s)
	checkNatively(t, s.String(), "lower-to-llvm")

	s.Reset()
	for _, op := range []string{"exp", "tanh"} {
		s.add("%%z = complex.constant [1000.0, 0.0] : complex<f64>\n%%r = complex.%s %%z : complex<f64>\n"+show, op)
	}
	sameOutput(t, "( inf, 0 )\n( 1, 0 )\n", interpret(t, lowered(t, s.String(), expansions)))
}

func joined[T any](list []T, format, separator string) string {
	parts := make([]string, len(list))
	for i, x := range list {
		parts[i] = fmt.Sprintf(format, x)
	}
	return strings.Join(parts, separator)
}

// Transfers with any map, mask, layout and element, which often pass the end of the buffer.
func TestRandomTransfers(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var s script
	for range 60 {
		// transfer returns the vector's type, and the text for a map and a mask that suit it.
		transfer := func(broadcasts bool) (shape, attributes, mask string) {
			var sizes, kept, limits []int
			var results []string
			var inBounds []bool
			byDim := make([]int, 3)
			for _, dim := range rng.Perm(3)[:1+rng.IntN(3)] {
				if broadcasts && rng.IntN(4) == 0 {
					sizes, results, inBounds = append(sizes, 2), append(results, "0"), append(inBounds, true)
				}
				byDim[dim] = 1 + rng.IntN(4)
				sizes, results, inBounds = append(sizes, byDim[dim]), append(results, fmt.Sprint("d", dim)), append(inBounds, false)
			}
			for _, size := range byDim {
				if size > 0 {
					kept, limits = append(kept, size), append(limits, 1+rng.IntN(size))
				}
			}
			return joined(sizes, "%dx", ""),
				fmt.Sprintf("{permutation_map = affine_map<(d0, d1, d2) -> (%s)>, in_bounds = [%s]}", strings.Join(results, ", "), joined(inBounds, "%t", ", ")),
				fmt.Sprintf("vector.constant_mask [%s] : vector<%si1>", joined(limits, "%d", ", "), joined(kept, "%dx", ""))
		}
		readShape, read, readMask := transfer(true)
		writeShape, write, writeMask := transfer(false)
		stride := 1 + rng.IntN(2)
		s.add("%s", strings.NewReplacer(
			"READMASK", readMask, "WRITEMASK", writeMask, "READ", read, "WRITE", write, "RSHAPE", readShape, "WSHAPE", writeShape,
			"MASKED", []string{"", ", %mask"}[rng.IntN(2)], "AT", joined([]int{rng.IntN(3), rng.IntN(3), rng.IntN(3)}, "%%c%d", ", "),
			"STRIDE", fmt.Sprint(stride), "ELEMENT", []string{"i32", "i8", "i24", "i7"}[rng.IntN(4)],
		).Replace(`%c0 = arith.constant 0 : index
			%c1 = arith.constant 1 : index
			%c2 = arith.constant 2 : index
			%steps = vector.step : vector<54xindex>
			%line = arith.index_cast %steps : vector<54xindex> to vector<54xELEMENT>
			%cube = vector.shape_cast %line : vector<54xELEMENT> to vector<3x3x6xELEMENT>
			%whole = memref.alloca() : memref<3x3x6xELEMENT>
			vector.store %cube, %whole[%c0, %c0, %c0] : memref<3x3x6xELEMENT>, vector<3x3x6xELEMENT>
			%m = memref.subview %whole[0, 0, 1] [3, 3, 3] [1, 1, STRIDE] : memref<3x3x6xELEMENT> to memref<3x3x3xELEMENT, strided<[18, 6, STRIDE], offset: 1>>
			%pad = arith.constant -1 : ELEMENT
			%mask = READMASK
			%v = vector.transfer_read %m[AT], %pad MASKED READ : memref<3x3x3xELEMENT, strided<[18, 6, STRIDE], offset: 1>>, vector<RSHAPEELEMENT>
			vector.print %v : vector<RSHAPEELEMENT>
			%w = vector.broadcast %pad : ELEMENT to vector<WSHAPEELEMENT>
			%chosen = WRITEMASK
			vector.transfer_write %w, %m[AT], %chosen WRITE : vector<WSHAPEELEMENT>, memref<3x3x3xELEMENT, strided<[18, 6, STRIDE], offset: 1>>
			%after = vector.load %whole[%c0, %c0, %c0] : memref<3x3x6xELEMENT>, vector<3x3x6xELEMENT>
			vector.print %after : vector<3x3x6xELEMENT>`))
	}
	checkNatively(t, s.String(), "lower-to-llvm")
}
