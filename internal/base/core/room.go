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
