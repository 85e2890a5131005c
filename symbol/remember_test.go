package symbol_test

import (
	"testing"

	"github.com/gomlir/gomlir/symbol"
)

func TestRemember(t *testing.T) {
	type key struct{ n int }
	var tables symbol.Tables
	calls := 0
	for _, n := range []int{1, 2, 1, 2} {
		if got := symbol.Remember(&tables, key{n}, func() int { calls++; return 10 * n }); got != 10*n {
			t.Errorf("got %d for the key %d", got, n)
		}
	}
	if calls != 2 {
		t.Errorf("two facts were computed %d times", calls)
	}
}
