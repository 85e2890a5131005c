package pass

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

// scopedOps is a stack of ops in which the newest that is equivalent to another
// can be found in constant time.
type scopedOps struct {
	ops     []*ir.Operation
	links   []link  // for each op
	buckets []int32 // the newest op in each, counted from 1
	floor   int     // the ops below it are out of sight
}

type link struct {
	hash  uint32
	older int32 // in the same bucket
}

func (s *scopedOps) len() int { return len(s.ops) }

func (s *scopedOps) bucket(hash uint32) *int32 { return &s.buckets[hash&uint32(len(s.buckets)-1)] }

func (s *scopedOps) add(op *ir.Operation, hash uint32) {
	from := len(s.ops)
	if n := max(64, 4*len(s.buckets)); len(s.ops) == len(s.buckets)/2 {
		s.buckets, s.ops, s.links, from = make([]int32, n), slices.Grow(s.ops, n/2-from), slices.Grow(s.links, n/2-from), 0
	}
	s.ops, s.links = append(s.ops, op), append(s.links, link{hash: hash})
	for i := from; i < len(s.links); i++ {
		newest := s.bucket(s.links[i].hash)
		s.links[i].older, *newest = *newest, int32(i+1)
	}
}

// truncate drops all but the oldest n ops.
func (s *scopedOps) truncate(n int) {
	for _, l := range slices.Backward(s.links[n:]) {
		*s.bucket(l.hash) = l.older
	}
	s.ops, s.links = s.ops[:n], s.links[:n]
}

func (s *scopedOps) find(op *ir.Operation, hash uint32) *ir.Operation {
	if len(s.ops) == 0 {
		return nil
	}
	for i := int(*s.bucket(hash)); i > s.floor; i = int(s.links[i-1].older) {
		if s.links[i-1].hash == hash && equivalent(s.ops[i-1], op) {
			return s.ops[i-1]
		}
	}
	return nil
}

// equivalent reports whether two ops compute the same from the same.
func equivalent(a, b *ir.Operation) bool {
	if a.NumRegions()+b.NumRegions() > 0 {
		return ir.Equal(a, b)
	}
	if !ir.Alike(a, b) || a.NumOperands() != b.NumOperands() {
		return false
	}
	for i := range a.NumOperands() {
		if a.Operand(i) != b.Operand(i) {
			return rewrite.Commutes(a) && slices.Equal(sortedOperands(a), sortedOperands(b))
		}
	}
	return true
}

func sortedOperands(op *ir.Operation) []*ir.Value {
	operands := op.Operands()
	slices.SortFunc(operands, func(a, b *ir.Value) int { return cmp.Compare(addressOf(a), addressOf(b)) })
	return operands
}
