package vhlo

import (
	"fmt"
)

// The first and the last version of StableHLO for which artifacts are read and written.
const (
	Oldest = "0.9.0"
	Newest = "1.17.0"
)

// A version is the number 100×major + minor. No patch has changed the format.
type version int

const (
	oldest version = 9
	newest version = 117

	promotingReductions version = 17
	locationRanges      version = 109
	typedCalls          version = 103
	otherDialects       version = 111
	futuresInCalls      version = 117
)

func (v version) String() string { return fmt.Sprintf("%d.%d.0", v/100, v%100) }

func parseVersion(text string) (version, error) {
	var major, minor, patch uint8
	_, err := fmt.Sscanf(text, "%d.%d.%d", &major, &minor, &patch)
	v := 100*version(major) + version(minor)
	if err != nil || text != fmt.Sprintf("%d.%d.%d", major, minor, patch) || minor >= 100 || v < oldest || v > newest || v == newest && patch > 0 {
		return 0, fmt.Errorf("expected a version of StableHLO from %s to %s, found %q", Oldest, Newest, text)
	}
	return v, nil
}

// bytecode returns the latest version of bytecode that v reads.
func (v version) bytecode() int {
	switch {
	case v < 10:
		return 0
	case v < 12:
		return 1
	case v < 14:
		return 3
	case v < 15:
		return 4
	}
	return 6
}
