package slab

import "unsafe"

// Freeze returns b as a string with no copy. The caller gives b up: nobody may
// change it afterwards.
func Freeze(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// A Number is a type that holds no pointer.
type Number interface {
	~bool | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~complex64 | ~complex128
}

// Bytes returns the memory of numbers, with no copy.
func Bytes[T Number](numbers []T) []byte {
	var x T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*int(unsafe.Sizeof(x)))
}

// Numbers is the inverse of [Bytes]. It is false if b holds none, or is not aligned for T.
func Numbers[T Number](b []byte) ([]T, bool) {
	var x T
	first, n := unsafe.Pointer(unsafe.SliceData(b)), len(b)/int(unsafe.Sizeof(x))
	if n == 0 || uintptr(first)%unsafe.Alignof(x) != 0 {
		return nil, false
	}
	return unsafe.Slice((*T)(first), n), true
}
