package ir

// CopyAttributes replaces op's properties and discardable attributes with those of
// from, in constant time and with no allocation. It panics unless the two ops are
// of the same kind.
func (op *Operation) CopyAttributes(from *Operation) {
	op.mustLive()
	from.mustLive()
	if op.OpName() != from.OpName() {
		panic("gomlir: " + op.Name() + " cannot take the attributes of another kind of op, " + from.Name())
	}
	op.head = from.head
}
