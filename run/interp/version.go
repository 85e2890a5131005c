package interp

import "slices"

// A version is a tensor. Changing part of one need not copy the rest: the new version
// takes over the buffer, and the old one keeps just what was overwritten. Should that
// be used again, it then gets a buffer of its own. So a loop of insertions takes time in
// proportion to what it inserts, with no analysis of the program.
type version struct {
	view // with no gaps, over all of its buffer
	// shared is set if anything but the older versions may look at the buffer.
	shared bool
	given  bool  // by Go, which no longer needs it
	debt   int64 // about the bytes that the older versions have saved

	newer       *version // that has the buffer now, or nil
	part, saved *view    // where newer differs, and what this version has there
}

func tensorValue(v *view) value { return value{ref: &version{view: *v}} }

func sharedTensorValue(v *view) value { return value{ref: &version{view: *v, shared: true}} }

func (f *frame) newTensor(l *layout, sizes []int64) *view { return f.newView(valueStorage, l, sizes) }

// elements returns the elements of t. They are good until a tensor is next updated.
func (f *frame) elements(t *version) *view {
	if t.newer != nil {
		var chain []*version
		newest := t
		for ; newest.newer != nil; newest = newest.newer {
			chain = append(chain, newest)
		}
		own := f.copyOf(valueStorage, &newest.view)
		for _, older := range slices.Backward(chain) {
			part := *older.part
			part.buffer = own.buffer
			f.copy(&part, older.saved)
		}
		*t = version{view: *own}
	}
	return &t.view
}

// pinned is like [frame.view], but the elements of a tensor stay good.
func (f *frame) pinned(s slot) *view {
	v := f.view(s)
	if t, ok := f.slots[s].ref.(*version); ok && !t.shared { // a constant is never written to
		t.shared = true
	}
	return v
}

// update returns a tensor like that in a slot, and the view of its elements, in which
// the caller may change only the part that it selects.
func (f *frame) update(s slot, selectPart func(*view) *view) (value, *view) {
	const overhead = 4 * bufferOverhead
	whole := f.view(s)
	old, part := f.slots[s].ref.(*version), selectPart(whole)
	debt := old.debt + overhead + f.product(f.count(part.sizes), int64(part.layout.size))
	if old.shared || debt > int64(len(whole.data)) {
		fresh := &version{view: *f.copyOf(valueStorage, whole)}
		return value{ref: fresh}, &fresh.view
	}
	old.part, old.saved = part, f.copyOf(valueStorage, part)
	old.newer = &version{view: *whole, debt: debt}
	return value{ref: old.newer}, &old.newer.view
}
