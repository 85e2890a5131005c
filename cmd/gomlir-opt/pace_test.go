package main

import "testing"

func TestGrowth(t *testing.T) {
	for live, want := range map[uint64]int{0: 3200, 64 << 20: 200, 256 << 20: 50, 8 << 30: 20} {
		if got := growthAfter(live); got != want {
			t.Errorf("%d live bytes may grow by %d%%, want %d%%", live, got, want)
		}
	}
}
