// Package unique checks the rule of many clauses that a list names nothing twice.
package unique

// HasRepeats reports whether any item occurs more than once.
func HasRepeats[T comparable](items []T) bool {
	seen := make(map[T]bool, len(items))
	for _, item := range items {
		seen[item] = true
	}
	return len(seen) < len(items)
}
