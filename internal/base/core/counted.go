package core

import "fmt"

// Counted returns a number with its noun, for a message: "1 operand", "2 operands".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
