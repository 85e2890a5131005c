package llvm

import (
	"math"

	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/ir"
)

// SizeIn implements [datalayout.Sized].
func (t *PtrType) SizeIn(l datalayout.Layout) (datalayout.Size, bool) {
	for _, key := range []*PtrType{t, PtrTypeOf(t.Context(), 0)} {
		if value := l.Entry(key); value != nil {
			if size, alignment, err := key.ReadLayout(value); err == nil {
				return datalayout.Size{Bits: size, Alignment: max(alignment/8, 1)}, true
			}
		}
	}
	return datalayout.Size{Bits: 64, Alignment: 8}, true
}

// SizeIn implements [datalayout.Sized].
func (t *ArrayType) SizeIn(l datalayout.Layout) (datalayout.Size, bool) {
	element, ok := l.SizeOf(t.Element())
	if !ok {
		return element, false
	}
	return element.Repeat(int64(t.NumElements()))
}

// SizeIn implements [datalayout.Sized].
func (t *StructType) SizeIn(l datalayout.Layout) (datalayout.Size, bool) {
	return t.sizeIn(l, make(map[*StructType]datalayout.Size))
}

// sizeIn remembers the structs that it has met. One that is being measured has no
// alignment yet, so one that holds itself has no size.
func (t *StructType) sizeIn(l datalayout.Layout, known map[*StructType]datalayout.Size) (datalayout.Size, bool) {
	if s, met := known[t]; met || t.IsOpaque() {
		return s, s.Alignment > 0
	}
	known[t] = datalayout.Size{}
	whole := datalayout.Size{Alignment: 1}
	for _, member := range t.members() {
		s, ok := memberSize(l, member, known)
		if !ok || whole.Bits > math.MaxInt64/4 {
			return s, false
		}
		if t.IsPacked() {
			s.Alignment = 1
		}
		offset := datalayout.Size{Bits: whole.Bits, Alignment: s.Alignment}.Stride()
		whole = datalayout.Size{Bits: 8 * (offset + s.Bytes()), Alignment: max(whole.Alignment, s.Alignment)}
	}
	whole.Bits = 8 * whole.Stride()
	known[t] = whole
	return whole, true
}

func memberSize(l datalayout.Layout, t ir.Type, known map[*StructType]datalayout.Size) (datalayout.Size, bool) {
	switch t := t.(type) {
	case *StructType:
		return t.sizeIn(l, known)
	case *ArrayType:
		element, ok := memberSize(l, t.Element(), known)
		if !ok {
			return element, false
		}
		return element.Repeat(int64(t.NumElements()))
	}
	return l.SizeOf(t)
}
