package share_test

import (
	"errors"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/gomlir/gomlir/internal/base/share"
)

func TestEveryPieceIsDoneOnce(t *testing.T) {
	var pool share.Pool
	pool.Fill()
	var done [20][20]atomic.Int32
	err := pool.Try(len(done), func(i int) error {
		return pool.Try(len(done[i]), func(j int) error { done[i][j].Add(1); return nil })
	})
	if err != nil {
		t.Fatal(err)
	}
	for i := range done {
		for j := range done[i] {
			if n := done[i][j].Load(); n != 1 {
				t.Errorf("piece %d of %d was done %d times", j, i, n)
			}
		}
	}
}

func TestTheLowestFailureIsReturned(t *testing.T) {
	var pool share.Pool
	pool.Fill()
	err := pool.Try(1000, func(i int) error {
		if i >= 7 {
			return errors.New(strconv.Itoa(i))
		}
		return nil
	})
	if err == nil || err.Error() != "7" {
		t.Errorf("got %v, want 7", err)
	}
}
