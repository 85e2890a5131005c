package llvm

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
)

// complete declares the types that ODS lacks, and what it says of properties only in C++.
func complete(d *define.Dialect) {
	d.Types = append(d.Types,
		declareStruct(),
		define.Type{Name: "void", New: func() ir.Type { return new(VoidType) }},
		define.Type{Name: "token", New: func() ir.Type { return new(TokenType) }},
		define.Type{Name: "label", New: func() ir.Type { return new(LabelType) }},
		define.Type{Name: "metadata", New: func() ir.Type { return new(MetadataType) }},
	)
	d.Bytecode = define.Encoding{WriteAttribute: writeAttribute, ReadAttribute: readAttribute}
	for i := range d.Ops {
		for j := range d.Ops[i].Properties {
			switch property := &d.Ops[i].Properties[j]; property.Name {
			case "overflowFlags":
				property.Notation = overflowNotation(property.Notation)
			case "roundingmode":
				property.Is = is.AllOf(property.Is, is.Value(is.AtLeast(0)))
			}
		}
	}
}
