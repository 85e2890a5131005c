package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/llvmtest"
	"github.com/gomlir/gomlir/irtest"
)

func generate(args ...string) (report string, err error) {
	var stdout, stderr strings.Builder
	err = run(args, &stdout, &stderr)
	return stdout.String(), err
}

var directive = regexp.MustCompile(`(?m)^//go:generate go run \.\./\.\./cmd/gomlir-gen (.*)$`)

// TestFresh checks that go generate would change nothing.
func TestFresh(t *testing.T) {
	paths, err := filepath.Glob("../../*/*/*.go")
	if err != nil {
		t.Fatal(err)
	}
	tblgen, packages := llvmtest.Tool(t, "llvm-tblgen"), 0
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if m := directive.FindSubmatch(source); m != nil {
			packages++
			t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
				t.Parallel()
				if _, err := generate(append([]string{"-check", "-tblgen", tblgen, "-o", filepath.Dir(path)}, strings.Fields(string(m[1]))...)...); err != nil {
					t.Error(err)
				}
			})
		}
	}
	if packages < 48 {
		t.Errorf("found %d generated packages, fewer than there are dialects", packages)
	}
}

// userModule returns a new module that depends on this one, with the files of a
// directory in testdata.
func userModule(t *testing.T, name string) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))); err != nil {
		t.Fatal(err)
	}
	const module = "github.com/gomlir/gomlir"
	write(t, dir, "go.mod", fmt.Sprintf("module example.com/%s\n\ngo 1.26\n\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n", name, module, root))
	return dir
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// goTest runs the module's own tests, which use what was generated.
func goTest(t *testing.T, dir string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", "test", "-gcflags=example.com/...=-N -l -dwarf=false", "./...")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestUsersODS(t *testing.T) {
	dir := userModule(t, "shop")
	args := []string{"-tblgen", llvmtest.Tool(t, "llvm-tblgen"), "-dialect", "shop", "-report", "-o", dir, filepath.Join(dir, "shop.td")}
	report, err := generate(args...)
	if err != nil {
		t.Fatal(err)
	}
	irtest.Golden(t, "testdata/shop.report", report)
	goTest(t, dir)

	check := append([]string{"-check"}, args...)
	source, err := os.ReadFile(filepath.Join(dir, "shop.td"))
	if err != nil {
		t.Fatal(err)
	}
	write(t, dir, "shop.td", "\ufeff"+strings.ReplaceAll(string(source), "\n", "\r\n"))
	if _, err := generate(check...); err != nil {
		t.Errorf("with CRLF and a byte order mark: %v", err)
	}
	write(t, dir, "more.go", "package shop\n\nfunc verifyWeigh(WeighOp) error { return nil }\n")
	if _, err := generate(check...); err == nil || !strings.Contains(err.Error(), "ops.gen.go") {
		t.Errorf("after a hook was added, -check gave %v", err)
	}
}

// TestForeignDialects generates dialects with the traits of other projects'.
func TestForeignDialects(t *testing.T) {
	dir := userModule(t, "foreign")
	for _, test := range []struct{ pkg, flags string }{
		{"tensors", "-dialect tensors"},
		{"wires", "-dialect wires"},
		{"names", "-dialect go -name Neg_=NegInPlace -name NegInPlaceOp.X=Input -name VolumeType=CubeType -name X2WayCase=Sideways"},
		{"parts", "-dialect parts -import go=example.com/foreign/names"},
	} {
		pkg := filepath.Join(dir, test.pkg)
		report, err := generate(append(strings.Fields(test.flags),
			"-tblgen", llvmtest.Tool(t, "llvm-tblgen"), "-report", "-o", pkg, filepath.Join(pkg, test.pkg+".td"))...)
		if err != nil {
			t.Fatal(err)
		}
		if test.pkg == "wires" {
			irtest.Golden(t, "testdata/wires.report", report)
		}
	}
	goTest(t, dir)
}

func TestBadOverrides(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "d.td", `include "mlir/IR/OpBase.td"
		def D : Dialect { let name = "d"; } def A : Op<D, "a">; def B : Op<D, "b">;`)
	for override, want := range map[string]string{
		"A=B":   "is already taken by d.a",
		"C=E":   "no definition is given the name C",
		"A=a b": "expected an exported Go name",
	} {
		_, err := generate("-tblgen", llvmtest.Tool(t, "llvm-tblgen"), "-dialect", "d", "-name", override, "-o", dir, filepath.Join(dir, "d.td"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("-name %s gave %v, want an error with %q", override, err, want)
		}
	}
}

func TestUsersGo(t *testing.T) {
	dir := userModule(t, "relay")
	if _, err := generate("-go", "-o", dir); err != nil {
		t.Fatal(err)
	}
	goTest(t, dir)
}

func TestErrors(t *testing.T) {
	const prelude = `include "mlir/IR/OpBase.td"
		def D : Dialect { let name = "d"; }
	`
	for _, test := range []struct{ definitions, inTheWay, want string }{
		{`def A : Op<D "a">;`, "", "d.td:3"},
		{`def A : Op<D, "a", [HasParent<"other::BOp">]>;`, "", "give the .td file of that op too"},
		{`def A : Op<D, "a">;`, "ops.gen.go", "was not written by gomlir-gen"},
	} {
		dir := t.TempDir()
		write(t, dir, "d.td", prelude+test.definitions)
		if test.inTheWay != "" {
			write(t, dir, test.inTheWay, "package d\n")
		}
		_, err := generate("-tblgen", llvmtest.Tool(t, "llvm-tblgen"), "-dialect", "d", "-o", dir, filepath.Join(dir, "d.td"))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s gave %v, want an error with %q", test.definitions, err, test.want)
		}
	}
}

func TestUsage(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "empty.json", `{"!instanceof": {}}`)
	for _, test := range []struct {
		args []string
		want string
	}{
		{nil, "expected either -dialect"},
		{[]string{"-go", "a.td"}, "expected either -dialect"},
		{[]string{"-import", "a"}, "expected dialect=path"},
		{[]string{"-dialect", "d", "-tblgen", filepath.Join(dir, "none"), "a.td"}, "install LLVM 22"},
		{[]string{"-dialect", "d", filepath.Join(dir, "empty.json")}, `no dialect named "d"`},
	} {
		if _, err := generate(test.args...); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q gave %v, want an error with %q", test.args, err, test.want)
		}
	}
}
