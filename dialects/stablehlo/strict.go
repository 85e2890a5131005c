package stablehlo

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// CheckStrictly checks valid IR against the rules that the verifier leaves out so as to open
// all that jaxlib does: the rest of the specification's, and XLA's that a reduction keeps to
// its input's elements. The error is an *ir.Diagnostic on the first op that breaks one.
func CheckStrictly(root *ir.Operation) error {
	for op := range root.WalkPostOrder() {
		var err error
		switch dialect, name, _ := strings.Cut(op.Name(), "."); {
		case op.Definition() == nil:
		case dialect == "stablehlo":
			err = checkStrictly(op, name)
		case dialect == "chlo" && strings.HasPrefix(name, "broadcast_"):
			err = checkBroadcasts(op)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkStrictly(op *ir.Operation, name string) error {
	switch name {
	case "reduce", "reduce_window":
		inputs, initial := halves(op.OperandTypes())
		return cmp.Or(checkSame(op, "initial values", scalarsOf(inputs), initial), checkReducer(op, 0, inputs))
	case "scatter":
		inputs, rest := halves(op.OperandTypes())
		if kindOf(types.ElementOf(rest[0]))&integers == 0 {
			return op.Errorf("expected indices that are integers, found %v", rest[0])
		}
		return cmp.Or(checkSame(op, "updates with the elements of", scalarsOf(inputs), scalarsOf(rest[1:])), checkReducer(op, 0, inputs))
	case "select_and_scatter":
		scalar := scalarOf(tensorAt(op, 0))
		pair := []ir.Type{scalar, scalar}
		return cmp.Or(checkSame(op, "a source and an initial value of", pair, []ir.Type{scalarOf(tensorAt(op, 1)), tensorAt(op, 2)}),
			verifyArguments(op, 0, pair, same), checkReducer(op, 1, pair[:1]))
	case "all_reduce":
		for _, t := range op.OperandTypes() {
			if err := checkReducer(op, 0, []ir.Type{t}); err != nil {
				return err
			}
		}
	case "reduce_scatter":
		return cmp.Or(checkReducer(op, 0, op.OperandTypes()), checkGroupSize(op, tensorAt(op, 0), "scatter_dimension"), checkInferred(op))
	case "all_gather":
		return cmp.Or(verifyGlobalIDs(op, 1), checkInferred(op))
	case "send", "recv":
		if pairs, ok := op.Property("source_target_pairs").(*attr.Dense); ok && pairs.Len() > 0 {
			_, err := inferCollectivePermute(op)
			return err
		}
	case "while", "if", "case":
		return checkCarried(op)
	case "sort", "reverse", "dynamic_update_slice", "dynamic_gather", "map", "real_dynamic_slice", "torch_index_select":
		return checkInferred(op)
	case "dot", "dot_general", "convolution", "dynamic_conv", "einsum", "unary_einsum":
		return checkProduct(op)
	case "dynamic_iota", "dynamic_broadcast_in_dim":
		if shape := tensorAt(op, op.NumOperands()-1); shape.Dim(0) != int64(resultTensor(op).Rank()) {
			return op.Errorf("expected a size for each dimension of %v, found %v", resultTensor(op), shape)
		}
	case "bitcast_convert":
		if from, to := tensorAt(op, 0), resultTensor(op); bitcastOf(from, to.Element()).Rank() != to.Rank() {
			return op.Errorf("expected a result of the shape of %v, found %v", bitcastOf(from, to.Element()), to)
		}
	case "compare":
		return checkComparison(op)
	case "fft":
		return verifySizes(op, "fft_length", list(op, "fft_length"))
	case "rng_bit_generator":
		return checkState(op)
	}
	return nil
}

func checkSame(op *ir.Operation, what string, want, found []ir.Type) error {
	if !slices.Equal(want, found) {
		return op.Errorf("expected %s %v, found %v", what, want, found)
	}
	return nil
}

// checkReducer checks that the i'th region works on scalars of the inputs' elements.
func checkReducer(op *ir.Operation, i int, inputs []ir.Type) error {
	scalars := scalarsOf(inputs)
	return cmp.Or(verifyArguments(op, i, slices.Concat(scalars, scalars), same),
		checkSame(op, "its region to yield", scalars, op.Region(i).Entry().Last().OperandTypes()))
}

func checkGroupSize(op *ir.Operation, t *types.Tensor, dimension string) error {
	if size, parts := t.Dim(int(integer(op, dimension))), groupSize(op); size != types.Dynamic && parts != types.Dynamic && size%parts != 0 {
		return op.Errorf("expected a size that groups of %d divide, found %d", parts, size)
	}
	return nil
}

// checkInferred holds the results to the shapes and the very elements that are inferred.
func checkInferred(op *ir.Operation) error {
	want, err := define.OpDeclarationOf(op).Infer(op)
	if err == nil && !exactElements(want, op.ResultTypes()) {
		return op.Errorf("expected results like %v, found %v", want, op.ResultTypes())
	}
	return err
}

// checkCarried checks that what passes through the regions keeps even its quantization.
func checkCarried(op *ir.Operation) error {
	want := scalarsOf(op.ResultTypes())
	lists := [][]ir.Type{op.Region(op.NumRegions() - 1).Entry().Last().OperandTypes()}
	if op.Name() == "stablehlo.while" {
		lists = append(lists, op.OperandTypes(), op.Region(0).Entry().ArgTypes(), op.Region(1).Entry().ArgTypes())
	} else {
		for _, r := range op.Regions() {
			lists = append(lists, r.Entry().Last().OperandTypes())
		}
	}
	for _, found := range lists {
		if err := checkSame(op, "values with the elements of", want, scalarsOf(found)); err != nil {
			return err
		}
	}
	return nil
}

func checkProduct(op *ir.Operation) error {
	if config := decodePrecisionConfig(op.Property("precision_config")); len(config) == 1 {
		return op.Errorf("expected a precision for each operand, found %v", config)
	}
	want, err := define.OpDeclarationOf(op).Infer(op)
	if op.Name() == "stablehlo.dynamic_conv" && err == nil {
		_, err = convolved(op, nil, true) // which checks the window
	}
	if err == nil && !anyElements(want, op.ResultTypes()) {
		return op.Errorf("expected a result of the shape of %v, found %v", want[0], resultTensor(op))
	}
	return err
}

func checkComparison(op *ir.Operation) error {
	k, stated := kindOf(expressed(tensorAt(op, 0).Element())), stored.Value[ComparisonType](op.Property("compare_type"))
	suited := map[ComparisonType]kinds{
		ComparisonSigned: signed, ComparisonUnsigned: unsigned | booleans, ComparisonFloat: floats | complexes, ComparisonTotalOrder: floats,
	}
	if want, ok := suited[stated]; ok && k&want == 0 {
		return op.Errorf("expected a compare_type that suits %v, found %v", tensorAt(op, 0).Element(), stated)
	}
	return nil
}

func checkState(op *ir.Operation) error {
	state, sizes := tensorAt(op, 0), map[RngAlgorithm][]int64{RngThreeFry: {2}, RngPhilox: {2, 3}}
	if state.Rank() != 1 || state.Element() != ir.Type(types.IntegerOf(op.Context(), 64, types.Unsigned)) || resultTensor(op).Element() != state.Element() {
		return op.Errorf("expected states that are vectors of ui64, found %v and %v", state, resultTensor(op))
	}
	algorithm := stored.Value[RngAlgorithm](op.Property("rng_algorithm"))
	if want := sizes[algorithm]; want != nil && state.Dim(0) != types.Dynamic && !slices.Contains(want, state.Dim(0)) {
		return op.Errorf("expected a state of one of the sizes %v for %v, found %v", want, algorithm, state)
	}
	return nil
}

// checkBroadcasts checks an op of CHLO, whose inferred result has no rank if its operands do not fit.
func checkBroadcasts(op *ir.Operation) error {
	hasNoRank := func(t ir.Type) bool { _, ok := t.(*types.UnrankedTensor); return ok }
	want, err := define.OpDeclarationOf(op).Infer(op)
	if err == nil && hasNoRank(want[0]) && !slices.ContainsFunc(op.OperandTypes(), hasNoRank) {
		return op.Errorf("expected operands that broadcast together, found %v", op.OperandTypes())
	}
	return err
}
