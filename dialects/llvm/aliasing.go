package llvm

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/function"
	"github.com/gomlir/gomlir/ir"
)

// extendList appends to a property that is a list, if op is of a kind that has it.
func extendList(op *ir.Operation, property string, more []ir.Attribute) {
	if len(more) > 0 && op.OpName().HasProperty(property) {
		if list, ok := op.Property(property).(*attr.Array); ok {
			more = append(list.Elements(), more...)
		}
		op.SetProperty(property, attr.ArrayOf(op.Context(), more...))
	}
}

func newID(ctx *ir.Context) ir.Attribute { return attr.NewDistinct(attr.Unit(ctx)) }

// renewScopes gives body alias scopes of its own. What the old ones say holds within one
// run of it, and not between two copies.
func renewScopes(body *ir.Region) {
	r := attr.Replacer{Attribute: func(a ir.Attribute) ir.Attribute {
		switch ctx := a.Context(); a := a.(type) {
		case *AliasScopeDomainAttr:
			return AliasScopeDomainAttrOf(ctx, newID(ctx), a.Description())
		case *AliasScopeAttr:
			return AliasScopeAttrOf(ctx, newID(ctx), a.Domain(), a.Description())
		}
		return a
	}}
	for op := range body.Walk() {
		for _, name := range []string{"alias_scopes", "noalias_scopes", "scope"} {
			if value := op.Property(name); value != nil {
				op.SetProperty(name, r.InAttribute(value))
			}
		}
	}
}

// scopeParameters says with alias scopes what noalias says of the callee's parameters.
func scopeParameters(b *ir.Builder, callee function.Definition, body *ir.Region) {
	ctx := b.Context()
	var domain *AliasScopeDomainAttr
	var parameters []*ir.Value
	var scopes []ir.Attribute
	for i, arg := range body.Entry().Args() {
		if callee.ArgumentAttributes(i).Lookup("llvm.noalias") != nil {
			if domain == nil {
				domain = AliasScopeDomainAttrOf(ctx, newID(ctx), stored.As[*attr.String](callee.Op().Property("sym_name")))
			}
			scope := AliasScopeAttrOf(ctx, newID(ctx), domain, nil)
			IntrExperimentalNoAliasScopeDecl(b, scope)
			parameters, scopes = append(parameters, arg), append(scopes, scope)
		}
	}
	if domain == nil {
		return
	}
	captured := make(map[*ir.Value]bool) // so that a call may reach it though it is not passed
	for op := range body.Walk() {
		if store, ok := ir.As[StoreOp](op); ok && isa[*PtrType](store.Value().Type()) {
			objects, _ := objectsOf(store.Value())
			maps.Copy(captured, objects)
		}
	}
	for op := range body.Walk() {
		if !op.OpName().HasProperty("alias_scopes") {
			continue
		}
		objects, known := objectsOf(accessedPointers(op)...)
		_, isCall := define.As[define.Call](op)
		var within, apart []ir.Attribute
		for i, p := range parameters {
			if objects[p] {
				within = append(within, scopes[i])
			} else if !isCall || !captured[p] {
				apart = append(apart, scopes[i])
			}
		}
		if known {
			extendList(op, "noalias_scopes", apart)
			if len(within) == len(objects) && !isCall {
				extendList(op, "alias_scopes", within)
			}
		}
	}
}

func accessedPointers(op *ir.Operation) []*ir.Value {
	switch view, _ := define.As[define.View](op); view := view.(type) {
	case StoreOp:
		return []*ir.Value{view.Addr()}
	case AtomicRMWOp, CmpXchgOp:
		return op.Operands()[:1]
	}
	return slices.DeleteFunc(op.Operands(), func(v *ir.Value) bool { return !isa[*PtrType](v.Type()) })
}

// objectsOf returns the parameters, allocations and globals into which the pointers may
// point, and whether those are all.
func objectsOf(pointers ...*ir.Value) (objects map[*ir.Value]bool, known bool) {
	objects, known = make(map[*ir.Value]bool), true
	for seen := make(map[*ir.Value]bool); len(pointers) > 0; pointers = pointers[1:] {
		v := pointers[0]
		if seen[v] {
			continue
		}
		seen[v] = true
		switch view, _ := define.As[define.View](v.DefiningOp()); view := view.(type) {
		case GetElementPtrOp, AddrSpaceCastOp:
			pointers = append(pointers, view.Op().Operand(0))
		case SelectOp:
			pointers = append(pointers, view.Op().Operands()[1:]...)
		case AllocaOp, MlirAddressOfOp:
			objects[v] = true
		case MlirZeroOp, MlirUndefOp, MlirPoisonOp:
		default:
			if v.DefiningOp() != nil || v.Block().IsEntry() {
				objects[v], known = true, known && v.DefiningOp() == nil && isFunctionEntry(v.Block())
				continue
			}
			for edge := range v.Block().Uses() {
				passed, ok := define.SuccessorOperands(edge.Owner(), edge.Index())
				known = known && ok
				if ok {
					pointers = append(pointers, passed[v.Index()])
				}
			}
		}
	}
	return objects, known
}

// isFunctionEntry is also true of the copy of a body, which is in no op.
func isFunctionEntry(b *ir.Block) bool {
	_, ok := function.Of(b.Parent())
	return ok || b.Parent() == nil
}
