package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const thisPackage = "github.com/gomlir/gomlir/benchmarks"

//go:embed cpp/hotpaths.cpp
var cppSource string

// programs are the paths of the two executables.
type programs struct{ inGo, inCPP string }

func build(dir, llvm string) (programs, error) {
	p := programs{inGo: filepath.Join(dir, "go"), inCPP: filepath.Join(dir, "cpp")}
	lib := filepath.Join(llvm, "lib")
	archives, err := filepath.Glob(filepath.Join(lib, "libMLIR*.a"))
	if err != nil || len(archives) == 0 {
		return p, fmt.Errorf("no libMLIR*.a in %s: install libmlir-22-dev and llvm-22-dev, or give -llvm", lib)
	}
	compile := exec.Command("g++", slices.Concat(
		[]string{"-std=c++17", "-O2", "-DNDEBUG", "-isystem", filepath.Join(llvm, "include"), "-o", p.inCPP},
		[]string{"-x", "c++", "-", "-x", "none", "-Wl,--start-group"}, archives,
		[]string{"-Wl,--end-group", "-L" + lib, "-Wl,-rpath," + lib, "-lLLVM"},
	)...)
	compile.Stdin = strings.NewReader(cppSource)
	if _, err := output(compile); err != nil {
		return p, err
	}
	_, err = output(exec.Command("go", "test", "-c", "-o", p.inGo, thisPackage))
	return p, err
}

// names returns those of the Go benchmarks, each of which C++ must have too.
func (p programs) names() ([]string, error) {
	list, err := output(exec.Command(p.inGo, "-test.list=^Benchmark"))
	return strings.Fields(strings.ReplaceAll(list, "Benchmark", "")), err
}

func (p programs) runGo(name string, least time.Duration) (cost, error) {
	cmd := exec.Command(p.inGo, "-test.run=^$", "-test.bench=^Benchmark"+name+"$", "-test.benchtime="+least.String())
	cmd.Env = append(os.Environ(), "GOGC=", "GOMEMLIMIT=")
	return costOf(cmd)
}

func (p programs) runCPP(name string, least time.Duration) (cost, error) {
	return costOf(exec.Command(p.inCPP, name, strconv.FormatInt(least.Nanoseconds(), 10)))
}

func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd.Args[0], err, out)
	}
	return string(out), nil
}

// A cost is what one item took: nanoseconds on the clock and on the processors,
// and bytes.
type cost struct{ wall, cpu, bytes float64 }

// The units in which both programs report a cost.
const (
	wallUnit  = "ns/item"
	cpuUnit   = "cpu-ns/item"
	bytesUnit = "B/item"
)

// costOf runs cmd, which prints one result in the format of Go's benchmarks.
func costOf(cmd *exec.Cmd) (cost, error) {
	out, err := output(cmd)
	if err != nil {
		return cost{}, err
	}
	var c cost
	words := strings.Fields(out)
	for unit, figure := range map[string]*float64{wallUnit: &c.wall, cpuUnit: &c.cpu, bytesUnit: &c.bytes} {
		i := slices.Index(words, unit)
		if i < 1 {
			return cost{}, fmt.Errorf("%s reported no %s:\n%s", cmd.Args[0], unit, out)
		}
		if *figure, err = strconv.ParseFloat(words[i-1], 64); err != nil {
			return cost{}, fmt.Errorf("%s: %w", cmd.Args[0], err)
		}
	}
	return c, nil
}
