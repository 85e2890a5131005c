package core

import "slices"

// Room returns list with room for one more item. It doubles a full list, where append
// would grow a long one by a quarter, and so leave four times its size as garbage.
func Room[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list)+1)
}

// Emptied returns an empty map to use in place of m, which may be nil: m itself, if it is small.
func Emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 8 {
		return make(map[K]V)
	}
	clear(m)
	return m
}
