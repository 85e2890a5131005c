package relay

import (
	"fmt"
	"time"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func Example() {
	b := ir.NewBuilder(ir.NewContext())
	b.AtEnd(new(ir.Region).AddBlock())
	first := SendAll(b, nil, "a", []int64{1, 2})
	op := BuildSendAll(b).Items(first, first).Channel("b").Route(nil).After(first).Urgent(true).Build()
	fmt.Println(op.Sent().Type(), op.After() == first, len(op.Items()), op.Channel(), op.Retries(), op.Urgent(), op.Note())
	fmt.Println(op.Op().Property("operandSegmentSizes"), verify.Op(op.Op()))
	// Output:
	// index true 2 b 3 true <nil>
	// array<i32: 1, 2> <nil>
}

func Example_conversions() {
	b := ir.NewBuilder(ir.NewContext())
	b.AtEnd(new(ir.Region).AddBlock())
	op := BuildRetry(b).Item(SendAll(b, nil, "a", nil)).Pause(2 * time.Second).
		Attempt(func(item *ir.Value) { fmt.Println(item.Type()) }).Policy(Policy{Tries: 3}).Build()
	policy, present := op.Policy()
	fmt.Println(op.Pause(), op.Op().Property("pause"), policy, present, op.Op().Property("policy"), verify.Op(op.Op()))
	// Output:
	// index
	// 2s 2000 : i64 {3} true #relay.policy<tries = 3> <nil>
}

func Example_typedFields() {
	ctx := ir.NewContext()
	b, r := ir.NewBuilder(ctx), new(ir.Region)
	b.AtEnd(r.AddBlock())
	queue := QueueTypeOf(ctx, types.F32(ctx), []int64{2, 3}, SpeedSlow, new("mail"))
	signature := types.FunctionOf(ctx, []ir.Type{queue}, nil)
	op := Route(b, signature, queue, []string{"a", "b"}, Express, []Guard{GuardSigned | GuardSealed}, r.AddBlock())
	fmt.Println(op.FunctionType().NumInputs(), op.Queue().Sizes(), *op.Queue().Label(), op.Hops(), op.Speed(), op.Guards(), op.Order() == nil)
	fmt.Println(op.Queue(), op.Op().Property("speed"), op.Op().Property("guards"), verify.Op(op.Op()))
	// Output:
	// 1 [2 3] mail [a b] very_fast [signed|sealed] true
	// !relay.queue<item = f32, sizes = [2, 3], speed = slow, label = "mail"> 1 : i8 [#relay.guard<signed|sealed>] <nil>
}
