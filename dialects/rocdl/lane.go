package rocdl

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func isPermlane16SwapRes(t ir.Type) bool {
	pair, ok := t.(*llvm.StructType)
	if !ok {
		return false
	}
	members := pair.Members()
	return len(members) >= 2 && types.IsSignless(members[0], 32) && types.IsSignless(members[1], 32)
}

func buildPermlane16SwapRes(ctx *ir.Context) ir.Type {
	return llvm.StructTypeOf(ctx, types.I32(ctx), types.I32(ctx))
}
