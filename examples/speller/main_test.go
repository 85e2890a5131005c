package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/run"
)

func english(n int32) string {
	small := strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens := strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	switch {
	case n < 20:
		return small[n]
	case n < 100:
		return strings.TrimSuffix(tens[n/10-2]+"-"+small[n%10], "-zero")
	}
	return strings.TrimSuffix(small[n/100]+" hundred "+english(n%100), " zero")
}

func TestSpell(t *testing.T) {
	program, err := load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var numbers []int32
	var want []string
	for n := range int32(1000) {
		numbers, want = append(numbers, 999-n), append(want, english(999-n))
	}
	for _, batch := range []int{1, 3, 1000} {
		got, err := spell(t.Context(), program, numbers[:batch])
		if diff := cmp.Diff(want[:batch], got); err != nil || diff != "" {
			t.Errorf("a batch of %d: %v (-want +got):\n%s", batch, err, diff)
		}
	}
	if _, err := spell(t.Context(), program, nil); !errors.Is(err, run.ErrAssertion) {
		t.Errorf("an empty batch, which JAX rules out, gives %v", err)
	}
}
