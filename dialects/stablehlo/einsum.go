package stablehlo

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// einsumOps are older than the specification, which has no rules for them. So their
// inferred types are not required, and are unranked where the fields make no sense.
func einsumOps() []define.Op {
	config := properties{{Name: "einsum_config", Is: is.StringAttr}}
	return []define.Op{{
		Name: "einsum", Operands: factors(general), Properties: config, Results: result(general),
		Infer: inferEinsum, Compatible: anyTypes,
		Format: "$lhs `,` $rhs `,` `config` `=` $einsum_config" + signature,
	}, {
		Name: "unary_einsum", Operands: operand(general), Properties: config, Results: result(general),
		Infer: inferEinsum, Compatible: anyTypes,
		Format: "$operand `,` `config` `=` $einsum_config" + signature,
	}, {
		Name:       "torch_index_select",
		Operands:   values{value("operand", general.tensor()), value("index", general.tensor())},
		Properties: properties{numberProperty("dim", 64, is.Number{}), numberProperty("batch_dims", 64, is.Number{})},
		Results:    result(general),
		Infer:      inferIndexSelect,
		Compatible: anyTypes,
	}}
}

func unranked(op *ir.Operation) ([]ir.Type, error) {
	return only(types.UnrankedTensorOf(tensorAt(op, 0).Element()))
}

// inferEinsum follows a configuration such as "ab,bc->ac".
func inferEinsum(op *ir.Operation) ([]ir.Type, error) {
	unknown := types.UnrankedTensorOf(productElement(op))
	inputs, output, explicit := strings.Cut(strings.ReplaceAll(stored.String(op.Property("einsum_config")), " ", ""), "->")
	terms, named := strings.Split(inputs, ","), map[byte]dim{}
	if !explicit || len(terms) != op.NumOperands() {
		return only(unknown)
	}
	for i, term := range terms {
		dims := dimsOf(tensorAt(op, i))
		if len(term) != len(dims) || strings.Contains(term, ".") {
			return only(unknown)
		}
		for j, d := range dims {
			if other, ok := named[term[j]]; ok {
				d = other.narrow(d)
			}
			named[term[j]] = d
		}
	}
	dims := make([]dim, len(output))
	for i := range dims {
		d, ok := named[output[i]]
		if dims[i] = d; !ok {
			return only(unknown)
		}
	}
	return only(tensorOf(productElement(op), dims))
}

func inferIndexSelect(op *ir.Operation) ([]ir.Type, error) {
	from, index, along, batch := dimsOf(tensorAt(op, 0)), dimsOf(tensorAt(op, 1)), integer(op, "dim"), integer(op, "batch_dims")
	if along < 0 {
		along += int64(len(from))
	}
	if batch < 0 {
		batch += int64(len(index))
	}
	if along < 0 || along >= int64(len(from)) || batch < 0 || batch > int64(len(index)) {
		return unranked(op)
	}
	return only(tensorOf(tensorAt(op, 0).Element(), slices.Concat(from[:along], index[batch:], from[along+1:])))
}
