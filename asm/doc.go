// Package asm is what hand-written custom syntax is written against. Most syntax
// needs none of it: a format in package define says it in one line.
//
// An op's parser and printer mirror each other, and read as its grammar:
//
//	// demo.cast %x : i32 to i64
//	func parseCast(p *asm.Parser, parts *ir.Parts) {
//		input := p.Operand()
//		p.Attributes(parts)
//		p.Expect(":")
//		p.Resolve(parts, p.Type(), input)
//		p.Expect("to")
//		parts.Results = append(parts.Results, p.Type())
//	}
//
//	func printCast(p *asm.Printer, op *ir.Operation) {
//		p.Print(" ", op.Operand(0))
//		p.Attributes(op)
//		p.Print(" : ", op.Operand(0).Type(), " to ", op.Result(0).Type())
//	}
//
// No method of [Parser] returns an error. The first one ends the parse: the method
// does not return, and the caller of package parser gets the diagnostic. So what a
// method returns can always be used. Methods named At… and Accept… test for what
// is optional; the others require it.
package asm
