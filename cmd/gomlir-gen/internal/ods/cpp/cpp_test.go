package cpp

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

var normalForms = []struct{ source, want string }{
	{"((::llvm::isa< ::mlir::demo::BoxType, mlir::IndexType >($_self)))", "isa<demo::BoxType, IndexType>($_self)"},
	{"::llvm::cast<::mlir::VectorType>($_self)\n .getRank() /* why */ > 0u", "($_self.getRank() > 0)"},
	{"(a && (b && c)) || !!d || !e", "((a && b && c) || d || !e)"},
	{"[](Type t) { return t.isF32(); }(cast<ShapedType>(x).getElementType())", "x.getElementType().isF32()"},
	{"[](Type t) { return all_of(t, [](auto t) { return t; }); }(x)", "all_of(x, [](auto t) { return t; })"},
	{"x.shape() == ::llvm::ArrayRef<int64_t>({static_cast<int64_t>(-1), 0x10})", "(x.shape() == {-1, 16})"},
	{"std::equal_to<>()(a, b->c[1])", "(a == b.c()[1])"},
	{"a < b && c > d ? \"x\\n\" : 1 + 2 * 3", `(((a < b) && (c > d)) ? "x\n" : (1 + (2 * 3)))`},
	{"$_builder.getType<demo::Box<int>>(3);", "$_builder.getType<demo::Box<int>>(3)"},
	{"a && ([&] { int i; }())", "(a && [ & ] { int i ; } ( ))"},
	{"f(", "f ("},
}

func TestParse(t *testing.T) {
	for _, test := range normalForms {
		if got := Parse(test.source).String(); got != test.want {
			t.Errorf("Parse(%q) = %s, want %s", test.source, got, test.want)
		}
	}
}

func TestCastIsKept(t *testing.T) {
	e := Parse("[](Type t) { return ::llvm::cast<::mlir::demo::BoxType>(t).getContents(); }(x)")
	if got := e.Args[0].Cast; got != "demo::BoxType" {
		t.Errorf("the receiver is cast to %q, want demo::BoxType", got)
	}
}

func TestMatch(t *testing.T) {
	for _, test := range []struct {
		source, pattern string
		want            []string // nil for no match
	}{
		{"cast<V>(x).getRank() == 2", "_.getRank() == _", []string{"x", "2"}},
		{"x.getRank() != 2", "_.getRank() == _", nil},
		{"isa<A, B>(x)", "isa<_>(_)", []string{"A, B", "x"}},
		{"x.hasTrait<T>()", "_.hasTrait<_>()", []string{"x", "T"}},
		{"x.hasTrait<T>()", "_.hasTrait<U>()", nil},
		{"all_of(x, [&](int n) { return n != 0; })", "all_of(_, [](auto v) { return v != _; })", []string{"x", "0"}},
	} {
		var got []string
		if holes, ok := Parse(test.source).Match(test.pattern); ok {
			for _, hole := range holes {
				got = append(got, hole.String())
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s against %s (-want +got):\n%s", test.source, test.pattern, diff)
		}
	}
}

func TestClass(t *testing.T) {
	if got, want := Class(" const ::llvm::ArrayRef< unsigned  int > &"), "ArrayRef<unsigned int>"; got != want {
		t.Errorf("Class = %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range normalForms {
		f.Add(test.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		e := Parse(source)
		if holes, ok := e.Match("_"); !ok || holes[0].String() != e.String() {
			t.Errorf("a hole does not match %q", source)
		}
	})
}
