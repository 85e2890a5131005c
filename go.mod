module github.com/gomlir/gomlir

go 1.26

require github.com/google/go-cmp v0.7.0
