package pass

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
)

// splice replaces a call with its callee's body, which it moves or else copies, and
// returns the ops that are now in the call's place. Rest is nil for a body of one block
// that returns. Otherwise the call ends its block, and rest is what followed it.
func splice(b *ir.Builder, site function.Site, rest *ir.Block, move bool) []*ir.Operation {
	call, body, arguments := site.Call.Op(), site.Callee.Op().Region(0), site.Call.Arguments()
	if !move {
		body = body.Clone(nil)
	}
	calledFrom(body, call)
	if adapter, ok := define.As[function.InlineAdapter](call); ok {
		b.Before(call)
		b.SetLoc(call.Loc())
		arguments = adapter.AdaptBody(b, site.Callee, body)
	}
	for i, v := range arguments {
		body.Entry().Arg(i).ReplaceAllUses(v)
	}
	defer call.Erase()
	if rest == nil {
		return spliceBlock(body.Entry(), call)
	}
	return spliceBlocks(b, body, call, rest)
}

func spliceBlock(body *ir.Block, call *ir.Operation) (ops []*ir.Operation) {
	end := body.Last()
	_, returned, _ := define.PassedOn(end)
	call.ReplaceAllUses(returned...)
	end.Erase()
	for op := range body.Ops() {
		op.MoveBefore(call)
		ops = append(ops, op)
	}
	return ops
}

func spliceBlocks(b *ir.Builder, body *ir.Region, call *ir.Operation, rest *ir.Block) (ops []*ir.Operation) {
	for _, result := range call.Results() {
		result.ReplaceAllUses(rest.AddArg(result.Type(), call.Loc()))
	}
	entry, before := body.Entry(), call.Block()
	for block := range body.Blocks() {
		end := block.Last()
		_, returned, returns := define.PassedOn(end)
		if returns {
			b.Before(end)
			b.SetLoc(end.Loc())
			b.Create(jumpFor(end), ir.Parts{Operands: returned, Successors: []*ir.Block{rest}})
			end.Erase()
		}
		ops = slices.AppendSeq(ops, block.Ops())
		if block != entry {
			block.MoveBefore(rest)
		}
	}
	for op := range entry.Ops() {
		before.Append(op)
	}
	return ops
}

// calledFrom makes each location in body a call site.
func calledFrom(body *ir.Region, call *ir.Operation) {
	ctx, caller := call.Context(), call.Loc()
	if caller.Kind() == ir.UnknownLocation {
		return
	}
	var stack func(ir.Location) ir.Location
	stack = func(loc ir.Location) ir.Location {
		if loc.Kind() == ir.CallSiteLocation { // the innermost callee stays first
			parts := loc.Parts()
			return ir.CallSiteLoc(ctx, parts[0], stack(parts[1]))
		}
		return ir.CallSiteLoc(ctx, loc, caller)
	}
	var visit func(*ir.Region)
	visit = func(r *ir.Region) {
		for b := range r.Blocks() {
			for _, arg := range b.Args() {
				arg.SetLoc(stack(arg.Loc()))
			}
			for op := range b.Ops() {
				op.SetLoc(stack(op.Loc()))
				for i := range op.NumRegions() {
					visit(op.Region(i))
				}
			}
		}
	}
	visit(body)
}
