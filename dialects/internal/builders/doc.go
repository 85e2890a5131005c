// Package builders has no code but its tests, which exercise the view, the staged
// builder and the constructor of every op. They call those by reflection, and so
// link them all, which is why they are apart from the other tests of the dialects.
package builders
