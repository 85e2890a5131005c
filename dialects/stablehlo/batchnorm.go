package stablehlo

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func batchNormOps() []define.Op {
	const reals = floats | perTensor
	whole := func(name string) define.Value { return value(name, reals.tensor()) }
	each := func(name string) define.Value { return value(name, reals.ranked(1)) } // has a number for each feature
	declare := func(name string, operands, results values) define.Op {
		op := define.Op{
			Name: name, Operands: operands, Results: results,
			Properties: properties{{Name: "epsilon", Is: is.FloatAttr(is.F32)}, dimensionProperty("feature_index")},
			Traits:     traits{sameElements()},
			Infer:      func(op *ir.Operation) ([]ir.Type, error) { return inferBatchNorm(op, len(results)) },
		}
		if len(results) > 1 {
			op.NameResults = define.ResultNames(results[0].Name, results[1].Name, results[2].Name)
		}
		return op
	}
	return []define.Op{
		declare("batch_norm_inference",
			values{whole("operand"), each("scale"), each("offset"), each("mean"), each("variance")}, values{whole("result")}),
		declare("batch_norm_training",
			values{whole("operand"), each("scale"), each("offset")}, values{whole("output"), each("batch_mean"), each("batch_var")}),
		declare("batch_norm_grad",
			values{whole("operand"), each("scale"), each("mean"), each("variance"), whole("grad_output")},
			values{whole("grad_operand"), each("grad_scale"), each("grad_offset")}),
	}
}

// inferBatchNorm infers a result like the operand, and after it any with a number for each feature.
func inferBatchNorm(op *ir.Operation, results int) ([]ir.Type, error) {
	t, vectors := tensorAt(op, 0), op.OperandTypes()[1:]
	if op.Name() == "stablehlo.batch_norm_grad" {
		if _, err := commonShape(op, t, vectors[3]); err != nil {
			return nil, err
		}
		vectors = vectors[:3]
	}
	if err := verifyDimension(op, "feature_index", t); err != nil {
		return nil, err
	}
	features := tensorOf(t.Element(), pick(dimsOf(t), []int64{integer(op, "feature_index")}))
	if !types.CompatibleShapes(append(vectors, features)...) {
		return nil, op.Errorf("expected vectors like %v, with a number for each feature, found %v", features, vectors)
	}
	return []ir.Type{t, features, features}[:results], nil
}
