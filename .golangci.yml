version: "2"

run:
  tests: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - asasalint
    - bidichk
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocritic
    - godox
    - intrange
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - testableexamples
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        dependencies:
          list-mode: strict
          allow:
            - $gostd
            - github.com/google/go-cmp
            - github.com/tetratelabs/wazero
            - golang.org/x/sys/cpu
            - github.com/gomlir/gomlir
    errcheck:
      exclude-functions:
        - (*github.com/gomlir/gomlir/run.Program).Close # it only frees memory
    govet:
      enable:
        - nilness
        - sortslice
        - unusedwrite
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks: [all]
    thelper:
      benchmark:
        begin: false
  exclusions:
    # Generated code is held to go vet and gofmt; its generator is linted.
    paths:
      - \.gen\.go$
    rules:
      # The first example stays one short function, and its exit frees the program.
      - path: examples/hello
        text: exitAfterDefer
      # A function that runs on each engine is a test, and its failures must name its own lines.
      - path: run/(engines|exchange|random)_test\.go
        linters: [thelper]

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
