package core

import "unsafe"

// Freeze returns b as a string with no copy. The caller gives b up: nobody may
// change it afterwards.
//
// This is the module's only use of package unsafe. It lets source files and
// weights be immutable strings without being held twice, which halves the peak
// memory of reading a model.
func Freeze(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
