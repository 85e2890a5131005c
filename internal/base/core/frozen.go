package core

import "github.com/gomlir/gomlir/internal/base/slab"

// Freeze returns b as a string with no copy. The caller gives b up: nobody may
// change it afterwards.
//
// It lets source files and weights be immutable strings without being held twice,
// which halves the peak memory of reading a model.
func Freeze(b []byte) string { return slab.Freeze(b) }
