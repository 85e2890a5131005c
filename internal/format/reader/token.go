package reader

// Peek returns the text of the next token, or "" at the end of the input.
func (p *Parser) Peek() string { return p.text() }

// Accept consumes the next token if it is the given keyword or punctuation.
func (p *Parser) Accept(token string) bool {
	text := p.text()
	if len(text) != len(token) || len(text) > 0 && text[0] != token[0] || len(text) > 1 && text != token { // most are one byte
		return false
	}
	p.next()
	return true
}

// Expect consumes the given keyword or punctuation.
func (p *Parser) Expect(token string) {
	if p.Accept(token) {
		return
	}
	if token != "" && classes[token[0]]&inWord != 0 {
		p.ExpectedAt(p.Pos(), "'"+token+"'")
	}
	p.Expected("'" + token + "'")
}

// accept and expect are the quick forms, for punctuation of one byte.
func (p *Parser) accept(k kind) bool {
	if p.kind != k {
		return false
	}
	p.next()
	return true
}

func (p *Parser) expect(k kind) {
	if p.kind != k {
		p.Expected("'" + string(rune(k)) + "'")
	}
	p.next()
}

// take consumes a token of the kind, which what describes, and returns its text.
func (p *Parser) take(k kind, what string) string {
	if p.kind != k {
		p.Expected(what)
	}
	text := p.text()
	p.next()
	return text
}

// AtKeyword reports whether the next token is a bare identifier.
func (p *Parser) AtKeyword() bool { return p.kind == word }

// AtString reports whether the next token is a string literal.
func (p *Parser) AtString() bool { return p.kind == quoted }

// Keyword reads a bare identifier. Like every string that the Parser returns, it
// shares the memory of the source.
func (p *Parser) Keyword() string {
	if p.kind != word {
		p.ExpectedAt(p.Pos(), "a keyword")
	}
	return p.take(word, "")
}

// StringLiteral reads a string literal.
func (p *Parser) StringLiteral() string { return unquote(p.take(quoted, "a string")) }

// Name reads a bare identifier or a string literal.
func (p *Parser) Name() string {
	if p.kind == quoted {
		return p.StringLiteral()
	}
	return p.take(word, "a name")
}

// SymbolName reads @name.
func (p *Parser) SymbolName() string {
	name := p.take('@', "a symbol's name, such as @f")[1:]
	if name[0] == '"' {
		return unquote(name)
	}
	return name
}

// list reads items with commas between them, in brackets. There may be none.
func (p *Parser) list(open, end kind, item func()) {
	p.expect(open)
	p.listUntil(end, item)
}

// listUntil is like list, with the opening bracket already read.
func (p *Parser) listUntil(end kind, item func()) {
	if p.accept(end) {
		return
	}
	for item(); p.accept(','); {
		item()
	}
	if !p.accept(end) {
		p.Expected("',' or '" + string(rune(end)) + "'")
	}
}

// List reads items with commas between them, in the brackets "()", "[]", "<>" or "{}".
func (p *Parser) List(brackets string, item func()) {
	p.list(kind(brackets[0]), kind(brackets[1]), item)
}
