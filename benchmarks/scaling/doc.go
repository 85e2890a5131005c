// Package scaling has the benchmarks and tests of how gomlir bears growth: awkward
// shapes of IR at two sizes, several goroutines, and a long life.
//
//	go test -bench . ./benchmarks/scaling
package scaling
