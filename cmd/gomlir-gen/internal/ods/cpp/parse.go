package cpp

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	tokenPattern = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|\d[\w.]*|(?:::\s*)?[\w$]+(?:::\s*[\w$]+)*|&&|\|\||[=!<>]=|->|\S`)
	namespaces   = regexp.MustCompile(`\s+|^(::\s*)?((mlir|llvm)::)?`)
)

// scan splits source into tokens. A qualified name is one token.
func scan(source string) []string {
	var tokens []string
	for _, t := range tokenPattern.FindAllString(source, -1) {
		switch {
		case strings.HasPrefix(t, "/*"), strings.HasPrefix(t, "//"):
		case isWord(t) || strings.HasPrefix(t, "::"):
			tokens = append(tokens, namespaces.ReplaceAllString(t, ""))
		default:
			tokens = append(tokens, t)
		}
	}
	return tokens
}

func isWord(t string) bool {
	return t != "" && (t[0] == '_' || t[0] == '$' || isDigit(t[0]) || 'a' <= t[0]|0x20 && t[0]|0x20 <= 'z')
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Parse returns the normal form of a C++ expression. It never fails: the
// smallest bracketed part that it does not understand is [Opaque].
func Parse(source string) *Expr {
	tokens := scan(source)
	for len(tokens) > 0 && tokens[len(tokens)-1] == ";" {
		tokens = tokens[:len(tokens)-1]
	}
	return parseAll(tokens)
}

func parseAll(tokens []string) *Expr {
	p := parser{tokens: tokens}
	if e := p.conditional(); !p.failed && len(p.tokens) == 0 {
		return e
	}
	return &Expr{Kind: Opaque, Text: strings.Join(tokens, " ")}
}

// A parser consumes tokens. Once it has failed it has none left.
type parser struct {
	tokens []string
	failed bool
}

func (p *parser) fail() *Expr {
	p.tokens, p.failed = nil, true
	return &Expr{}
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) next() string {
	t := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return t
}

func (p *parser) accept(t string) bool {
	if p.peek() != t {
		return false
	}
	p.next()
	return true
}

// group consumes a bracket and all up to its match, and returns what is inside.
func (p *parser) group() []string {
	depth := 0
	for i, t := range p.tokens {
		switch t {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth <= 0 {
			if i == 0 {
				break
			}
			inside := p.tokens[1:i]
			p.tokens = p.tokens[i+1:]
			return inside
		}
	}
	p.fail()
	return nil
}

// list consumes a bracketed list of expressions.
func (p *parser) list() []*Expr {
	inner := parser{tokens: p.group()}
	var list []*Expr
	for len(inner.tokens) > 0 {
		list = append(list, inner.conditional())
		if len(inner.tokens) > 0 && !inner.accept(",") {
			inner.fail()
		}
	}
	if inner.failed {
		p.fail()
	}
	return list
}

func (p *parser) conditional() *Expr {
	condition := p.binary(0)
	if !p.accept("?") {
		return condition
	}
	then := p.conditional()
	if !p.accept(":") {
		return p.fail()
	}
	return &Expr{Kind: Operator, Text: "?:", Args: []*Expr{condition, then, p.conditional()}}
}

var precedence = [][]string{{"||"}, {"&&"}, {"|"}, {"&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}}

func (p *parser) binary(level int) *Expr {
	if level == len(precedence) {
		return p.unary()
	}
	e := p.binary(level + 1)
	for slices.Contains(precedence[level], p.peek()) {
		operator := p.next()
		var args []*Expr
		for _, side := range []*Expr{e, p.binary(level + 1)} {
			if (operator == "&&" || operator == "||") && side.Is(Operator, operator) {
				args = append(args, side.Args...)
			} else {
				args = append(args, side)
			}
		}
		e = &Expr{Kind: Operator, Text: operator, Args: args}
	}
	return e
}

func (p *parser) unary() *Expr {
	if t := p.peek(); t != "!" && t != "-" && t != "~" && t != "*" {
		return p.postfix(p.primary())
	}
	operator, operand := p.next(), p.unary()
	if operator == "-" && operand.Kind == Number && operand.Text[0] != '-' {
		return &Expr{Kind: Number, Text: "-" + operand.Text}
	}
	if operator == "!" && operand.Is(Operator, "!") {
		return operand.Args[0]
	}
	return &Expr{Kind: Operator, Text: operator, Args: []*Expr{operand}}
}

func (p *parser) postfix(e *Expr) *Expr {
	for {
		switch p.peek() {
		case ".", "->":
			p.next()
			if !isWord(p.peek()) {
				return p.fail()
			}
			e = &Expr{Kind: Method, Text: p.next(), Types: p.templateArguments(), Args: []*Expr{e}}
			if p.peek() == "(" {
				e.Args = append(e.Args, p.list()...)
			}
		case "[":
			e = &Expr{Kind: Operator, Text: "[]", Args: []*Expr{e, parseAll(p.group())}}
		case "(":
			e = apply(e, p.list())
		default:
			return e
		}
	}
}

// apply returns the normal form of a call.
func apply(callee *Expr, args []*Expr) *Expr {
	switch {
	case callee.Kind == Lambda && len(args) == 1:
		return callee.Args[0].Substitute(callee.Text, args[0])
	case callee.Is(Call, "std::equal_to") && len(args) == 2:
		return &Expr{Kind: Operator, Text: "==", Args: args}
	case callee.Kind != Name:
		return &Expr{Kind: Call, Text: callee.String(), Args: args}
	case callee.Text == "cast" && len(args) == 1 && len(callee.Types) == 1:
		return args[0].castTo(callee.Types[0])
	case len(args) == 1 && (callee.Text == "static_cast" || callee.Text == "ArrayRef" && args[0].Kind == List):
		return args[0]
	}
	return &Expr{Kind: Call, Text: callee.Text, Types: callee.Types, Args: args}
}

func (p *parser) primary() *Expr {
	switch t := p.peek(); {
	case t == "(":
		return parseAll(p.group())
	case t == "{":
		return &Expr{Kind: List, Args: p.list()}
	case t == "[":
		return p.lambda()
	case strings.HasPrefix(t, `"`):
		text, err := strconv.Unquote(p.next())
		if err != nil {
			return p.fail()
		}
		return &Expr{Kind: String, Text: text}
	case !isWord(t):
		return p.fail()
	case isDigit(t[0]):
		if n, err := strconv.ParseUint(strings.TrimRight(p.next(), "uUlL"), 0, 64); err == nil {
			t = strconv.FormatUint(n, 10)
		}
		return &Expr{Kind: Number, Text: t}
	}
	e := &Expr{Kind: Name, Text: p.next(), Types: p.templateArguments()}
	if e.Text == "ArrayRef" && p.peek() == "{" {
		return p.primary()
	}
	return e
}

// templateArguments consumes <A, B> if a call or a braced list follows it;
// otherwise the < is a comparison.
func (p *parser) templateArguments() []string {
	if p.peek() != "<" {
		return nil
	}
	var types []string
	depth, start := 0, 1
	for i, t := range p.tokens {
		switch {
		case t == "<":
			depth++
		case t == ">":
			depth--
		case t != "," && !isWord(t):
			return nil
		}
		if depth == 0 || depth == 1 && t == "," {
			types = append(types, Class(strings.Join(p.tokens[start:i], " ")))
			start = i + 1
		}
		if depth == 0 {
			if start == len(p.tokens) || p.tokens[start] != "(" && p.tokens[start] != "{" {
				return nil
			}
			p.tokens = p.tokens[start:]
			return types
		}
	}
	return nil
}

// lambda understands a function of one parameter that is one return statement.
func (p *parser) lambda() *Expr {
	p.group()
	if p.peek() != "(" {
		return p.fail()
	}
	parameters := p.group()
	if p.peek() != "{" || len(parameters) == 0 || slices.Contains(parameters, ",") {
		return p.fail()
	}
	body := p.group()
	if len(body) < 3 || body[0] != "return" || body[len(body)-1] != ";" {
		return p.fail()
	}
	return &Expr{Kind: Lambda, Text: parameters[len(parameters)-1], Args: []*Expr{parseAll(body[1 : len(body)-1])}}
}
