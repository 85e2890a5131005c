package symbol

import "sync"

// Remember returns what compute does, and calls it once for each key in the life of
// ts. With it, the verifiers of many ops share a fact about IR that is not changing,
// such as an index of a function's body. As with context.WithValue, a key should be
// of a type of the caller's own, and always goes with the same type of value.
func Remember[K comparable, V any](ts *Tables, key K, compute func() V) V {
	fact, ok := ts.facts.Load(key)
	if !ok {
		fact, _ = ts.facts.LoadOrStore(key, sync.OnceValue(compute))
	}
	return fact.(func() V)()
}
