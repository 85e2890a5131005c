package ub

import "github.com/gomlir/gomlir/ir"

func materializeConstant(b *ir.Builder, value ir.Attribute, t ir.Type) *ir.Value {
	if poison, ok := value.(*PoisonAttr); ok {
		return BuildPoison(b).Result(t).Value(poison).Build().Result()
	}
	return nil
}
