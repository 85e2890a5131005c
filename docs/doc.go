// Package docs has no code. Its tests run the examples of the manual.
package docs
