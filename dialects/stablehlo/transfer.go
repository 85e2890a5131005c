package stablehlo

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// A TokenType is !stablehlo.token, whose values put ops with side effects in order.
type TokenType struct{ define.TypeBase }

// TokenTypeOf returns !stablehlo.token.
func TokenTypeOf(ctx *ir.Context) *TokenType {
	return define.NewType(ctx, Dialect, "token").(*TokenType)
}

func declareToken() define.Type {
	return define.Type{Name: "token", New: func() ir.Type { return new(TokenType) }}
}

func isToken() is.Type {
	return is.Kind[*TokenType]().BuiltBy(func(ctx *ir.Context) ir.Type { return TokenTypeOf(ctx) })
}

// A ChannelType says between what a channel runs.
type ChannelType int64

// The types of channel.
const (
	ChannelInvalid ChannelType = iota
	ChannelDeviceToDevice
	ChannelDeviceToHost
	ChannelHostToDevice
)

// A ChannelHandle identifies a channel between processes.
type ChannelHandle struct {
	Handle int64
	Type   ChannelType
}

// A ChannelHandleAttr holds a [ChannelHandle]: #stablehlo.channel_handle<handle = 1, type = 1>.
type ChannelHandleAttr struct{ define.AttributeBase }

// ChannelHandleAttrOf returns the attribute that holds v.
func ChannelHandleAttrOf(ctx *ir.Context, v ChannelHandle) *ChannelHandleAttr {
	return newAttribute[*ChannelHandleAttr](ctx, "channel_handle", attr.I64(ctx, v.Handle), attr.I64(ctx, int64(v.Type)))
}

// Value returns what the attribute holds.
func (a *ChannelHandleAttr) Value() ChannelHandle {
	return ChannelHandle{numberAt(a, 0), ChannelType(numberAt(a, 1))}
}

func declareChannel() define.Attribute {
	return record("channel_handle", func() ir.Attribute { return new(ChannelHandleAttr) },
		define.Parameter{Name: "handle", Notation: notation.Int(64)}, define.Parameter{Name: "type", Notation: notation.Int(64)})
}

func channelProperty() define.Property { return kindProperty[*ChannelHandleAttr]("channel_handle") }

func channelOf(op *ir.Operation) ChannelHandle {
	return stored.Value[ChannelHandle](op.Property("channel_handle"))
}

func transferOps() []define.Op {
	token := value("token", isToken())
	sent, done := values{variadic("inputs", every.tensor(), 0), token}, values{value("result", isToken())}
	received := values{variadic("results", is.AnyOf(every.static(), isToken()), 1)}
	channel := properties{channelProperty(), flag("is_host_transfer"), optional(pairsProperty("source_target_pairs"))}
	config := func(name string) define.Property {
		return define.Property{Name: name, Is: is.StringAttr, Default: `""`}
	}
	return []define.Op{{
		Name: "create_token", Results: values{value("output", isToken())}, Effects: define.NoEffect,
		Format: "attr-dict `:` type($output)",
	}, {
		Name: "after_all", Operands: values{variadic("inputs", isToken(), 0)}, Results: done, Effects: define.NoEffect,
		Format: "$inputs attr-dict `:` custom<TokenTypes>(ref($inputs), type($inputs), type($result))",
	}, {
		Name: "infeed", Operands: values{token}, Results: received,
		Properties: properties{config("infeed_config"), optional(kindProperty[*attr.Array]("layout"))},
		Verify:     func(op *ir.Operation) error { return cmp.Or(verifyReceived(op), verifyInfeedLayout(op)) },
	}, {
		Name: "outfeed", Operands: sent, Results: done, Properties: properties{config("outfeed_config")},
	}, {
		Name: "send", Operands: sent, Results: done, Properties: channel,
		Verify: func(op *ir.Operation) error { return verifyChannel(op, ChannelDeviceToHost) },
	}, {
		Name: "recv", Operands: values{token}, Results: received, Properties: channel,
		Verify: func(op *ir.Operation) error {
			return cmp.Or(verifyChannel(op, ChannelHostToDevice), verifyReceived(op))
		},
	}}
}

func verifyChannel(op *ir.Operation, withHost ChannelType) error {
	want, host := ChannelDeviceToDevice, stored.Bool(op.Property("is_host_transfer"))
	if host {
		want = withHost
	}
	if found := channelOf(op).Type; found != want {
		return op.Errorf("expected a channel of type %d where is_host_transfer is %v, found type %d", want, host, found)
	}
	return nil
}

func verifyReceived(op *ir.Operation) error {
	if results := op.ResultTypes(); slices.IndexFunc(results, isToken().Holds) != len(results)-1 {
		return op.Errorf("expected results that are tensors and then one token, found %v", results)
	}
	return nil
}

func verifyInfeedLayout(op *ir.Operation) error {
	want := is.AllOf(is.ArrayAttr(is.ArrayAttr(is.IntegerAttr(is.AnyType))), is.Length(is.Equal(int64(op.NumResults()-1))))
	if layout := op.Property("layout"); layout != nil && !want.Holds(layout) {
		return op.Errorf("expected a layout with an array of integers for each of %d tensors, found %v", op.NumResults()-1, layout)
	}
	return nil
}
