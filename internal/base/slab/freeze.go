package slab

import "unsafe"

// Freeze returns b as a string with no copy. The caller gives b up: nobody may
// change it afterwards.
func Freeze(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
