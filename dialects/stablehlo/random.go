package stablehlo

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func randomOps() []define.Op {
	const drawn, bits = booleans | integers | floats, integers | floats
	return []define.Op{{
		Name:       "rng",
		Operands:   values{value("a", drawn.ranked(0)), value("b", drawn.ranked(0)), value("shape", (integers | indices).shape())},
		Properties: properties{enumProperty[*RngDistributionAttr]("rng_distribution", "rng_distribution", &rngDistributionEnum)},
		Results:    result(drawn),
		Traits:     traits{define.SameElements("a", "b", "result")},
		Infer:      inferRng,
		Format:     "$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution" + signature,
	}, {
		Name:       "rng_bit_generator",
		Operands:   values{value("initial_state", bits.tensor())},
		Properties: properties{enumProperty[*RngAlgorithmAttr]("rng_algorithm", "rng_algorithm", &rngAlgorithmEnum)},
		Results:    values{value("output_state", bits.tensor()), value("output", bits.static())},
		Effects:    define.NoEffect,
		Verify: func(op *ir.Operation) error {
			if before, after := tensorAt(op, 0), resultTensor(op); !types.CompatibleShapes(before, after) {
				return op.Errorf("expected an output_state with the shape of %v, found %v", before, after)
			}
			return nil
		},
		NameResults: define.ResultNames("output_state", "output"),
		Format:      "$initial_state `,` `algorithm` `=` $rng_algorithm" + signature,
	}}
}

func inferRng(op *ir.Operation) ([]ir.Type, error) {
	element := tensorAt(op, 0).Element()
	if stored.Value[RngDistribution](op.Property("rng_distribution")) == RngNormal && kindOf(element) != floats {
		return nil, op.Errorf("expected floats for a normal distribution, found %v", element)
	}
	dims, err := shapeAt(op, 2)
	if err != nil {
		return nil, err
	}
	return only(tensorOf(element, dims))
}
