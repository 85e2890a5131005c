module github.com/gomlir/gomlir

go 1.26

require (
	github.com/google/go-cmp v0.7.0
	github.com/tetratelabs/wazero v1.12.0
	golang.org/x/sys v0.44.0
)
