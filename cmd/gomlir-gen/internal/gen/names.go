package gen

import (
	"cmp"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
)

// packageName returns the name of a dialect's Go package.
func packageName(dialect string) string {
	switch name := strings.ToLower(strings.ReplaceAll(dialect, "_", "")); name {
	case "func":
		return "fn"
	case "math", "complex":
		return name + "ops"
	default:
		if name = strings.Join(wordPattern.FindAllString(name, -1), ""); name == "" || isDigit(name[0]) {
			return "x" + name
		}
		return choose(token.IsKeyword(name) || name == "main", name+"ops", name)
	}
}

// identifier puts X before a name that does not begin with a letter.
func identifier(name string) string { return choose(name == "" || !isUpper(name[0]), "X"+name, name) }

// looseUnderscores matches those that do not stand alone between two letters or digits.
var looseUnderscores = regexp.MustCompile(`^_+|_+$|_+\._*|\._+|__+`)

// underscored is [exported], but keeps the loose underscores: Add_Tensor for add_.Tensor.
func underscored(mnemonic, class string) (name string) {
	loose := looseUnderscores.FindAllString(mnemonic, -1)
	for i, part := range looseUnderscores.Split(mnemonic, -1) {
		name += exported(part, class)
		if i < len(loose) {
			name += strings.ReplaceAll(loose[i], ".", "")
		}
	}
	return name
}

var (
	wordPattern = regexp.MustCompile(`[A-Za-z0-9]+`)
	humpPattern = regexp.MustCompile(`[A-Z][a-z]+`)

	initialisms = []string{
		"ABI", "API", "ASCII", "CPU", "GPU", "GUID", "HTML", "HTTP", "ID", "IDs", "IO", "IP", "IR",
		"JSON", "LLVM", "NSW", "NUW", "RAM", "RPC", "SQL", "UID", "URI", "URL", "UUID", "VM", "XML",
	}
)

// exported returns the Go name for a mnemonic. Its words are the mnemonic's,
// and each takes its capitals from the C++ class if that spells the same word.
func exported(mnemonic, class string) string {
	_, class = ods.Split(class)
	words := wordPattern.FindAllString(mnemonic, -1)
	// A name cannot begin with a digit, so such words go last.
	if i := slices.IndexFunc(words, func(w string) bool { return !isDigit(w[0]) }); i > 0 {
		words = slices.Concat(words[i:], words[:i])
	}
	name := ""
	for _, word := range words {
		if name != "" && isDigit(name[len(name)-1]) && isDigit(word[0]) {
			name += "_"
		}
		name += capitalize(word, class)
	}
	return humpPattern.ReplaceAllStringFunc(name, func(hump string) string {
		if i := slices.IndexFunc(initialisms, func(s string) bool { return strings.EqualFold(s, hump) }); i >= 0 {
			return initialisms[i]
		}
		return hump
	})
}

func capitalize(word, class string) string {
	for start := 0; start+len(word) <= len(class); start++ {
		end := start + len(word)
		if strings.EqualFold(class[start:end], word) && !isLower(class[start]) && (end == len(class) || !isLower(class[end])) {
			return class[start:end]
		}
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

// caseName returns the Go name for the symbol of an enum's case, without the
// enum's own. A symbol in capitals throughout is read as lower-case words, unless it
// is an abbreviation that MLIR too writes otherwise.
func caseName(symbol, spelling string) string {
	isWord := capitals.MatchString(symbol) && (len(symbol) > longestAbbreviation || spelling == strings.ToLower(symbol))
	if isWord || strings.Contains(symbol, "_") && symbol == strings.ToUpper(symbol) {
		symbol = strings.ToLower(symbol)
	}
	return exported(symbol, "")
}

const longestAbbreviation = 4

var capitals = regexp.MustCompile(`^[A-Z]+$`)

// unexported returns an exported name in the form for a variable.
func unexported(name string) string {
	name, n := identifier(name), 1
	for n < len(name) && isUpper(name[n]) && (n+1 == len(name) || !isLower(name[n+1]) || name[n+1:] == "s") {
		n++
	}
	name = strings.ToLower(name[:n]) + name[n:]
	if token.IsKeyword(name) || types.Universe.Lookup(name) != nil {
		return name + "Arg"
	}
	return name
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// defKey returns the name of a type or attribute within its dialect. That is its
// mnemonic, unless it has none of its own.
func defKey(d *ods.Def) string {
	siblings := d.Dialect.Attrs
	if d.IsType {
		siblings = d.Dialect.Types
	}
	if d.Mnemonic != "" && !slices.ContainsFunc(siblings, func(s *ods.Def) bool { return s != d && s.Mnemonic == d.Mnemonic }) {
		return d.Mnemonic
	}
	_, class := ods.Split(d.Class)
	return strings.TrimSuffix(class, choose(d.IsType, "Type", "Attr"))
}

// fieldName returns the Go name of an op's field.
func fieldName(field string) string {
	name := identifier(exported(field, ""))
	return choose(slices.Contains([]string{"Op", "OpName", "String", "View", "Build"}, name), name+"Field", name)
}

// accessorName returns the Go name of a parameter's accessor, were nothing else to have it.
func accessorName(d *ods.Def, p *ods.Parameter) string {
	name := identifier(exported(p.Name, ""))
	typed := slices.ContainsFunc(d.Traits, func(t ods.Trait) bool { return t.Class == "TypedAttr" })
	switch {
	case p.SelfType:
		return "Type"
	case name == "ElementType":
		return "Element"
	case name == "Context", name == "String", name == "Unparsed", !d.IsType && (name == "Contents" || name == "Type" && !typed):
		return name + "Field"
	}
	return name
}

// methodName returns the Go name for a C++ getter.
func methodName(getter string) string {
	return cmp.Or(getterNames[getter], exported(strings.TrimPrefix(getter, "get"), ""))
}

var traitSuffix = regexp.MustCompile(`(Op)?(Interface|Trait)$`)

// traitName returns the Go name of a trait or an interface.
func traitName(class string) string {
	_, name := ods.Split(class)
	return exported(cmp.Or(traitSuffix.ReplaceAllString(name, ""), name), "")
}

var wordStart = regexp.MustCompile(`[A-Z][a-z]`)

// phrase spells out a Go name as words: "spirv array type" for spirvArrayType.
func phrase(name string) string {
	return strings.TrimSpace(wordStart.ReplaceAllStringFunc(name, func(start string) string { return " " + strings.ToLower(start) }))
}
