package is

import "strconv"

// PowerOfTwo holds for 1, 2, 4 and so on.
var PowerOfTwo = Number{&rule[int64]{text: "a power of two", holds: func(n int64) bool { return n > 0 && n&(n-1) == 0 }}}

// Equal holds for the given numbers. It is [OneOf] for untyped constants.
//
//go:noinline
func Equal(values ...int64) Number { return OneOf(values...) }

// AtLeast holds for least and the numbers above it.
//
//go:noinline
func AtLeast(least int64) Number {
	return Func("at least "+strconv.FormatInt(least, 10), func(n int64) bool { return n >= least })
}

// AtMost holds for most and the numbers below it.
//
//go:noinline
func AtMost(most int64) Number {
	return Func("at most "+strconv.FormatInt(most, 10), func(n int64) bool { return n <= most })
}
