// Package irtest helps to test code that builds or changes IR.
//
// A test usually gets its input from [Parse], runs the code under test, and then
// compares the outcome with other IR through [Diff], or with a file through
// [Golden]. [Options] teaches go-cmp about IR, for values that hold ops, types or
// attributes among other things. [Check] tests the IR's own bookkeeping.
//
// [Preserves] tests that a pattern or a pass keeps the meaning of a program, by running
// that before and after.
package irtest
