module github.com/gomlir/gomlir/benchmarks/models

go 1.26

replace github.com/gomlir/gomlir => ../..

require (
	github.com/gomlx/gomlx v0.27.2
	github.com/gomlir/gomlir v0.0.0
)

require (
	github.com/dustin/go-humanize v1.0.1 // indirect
	github.com/go-logr/logr v1.4.3 // indirect
	github.com/pkg/errors v0.9.1 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	golang.org/x/exp v0.0.0-20260218203240-3dfff04db8fa // indirect
	golang.org/x/sys v0.44.0 // indirect
	k8s.io/klog/v2 v2.140.0 // indirect
)
