package dlti

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
)

func isDataLayoutEntryKey(a ir.Attribute) bool {
	switch a.(type) {
	case *attr.String, *attr.Type:
		return true
	}
	return false
}

// parseDlEntryAttr reads <key, value>.
func parseDlEntryAttr(p *asm.Parser) *DlEntryAttr {
	p.Expect("<")
	key := parseKey(p)
	p.Expect(",")
	value := p.Attribute()
	p.Expect(">")
	return DlEntryAttrOf(p.Context(), key, value)
}

func printDlEntryAttr(p *asm.Printer, a *DlEntryAttr) { p.Print("<", a.Key(), ", ", a.Value(), ">") }

func parseKey(p *asm.Parser) ir.Attribute {
	if p.AtString() {
		return attr.StringOf(p.Context(), p.StringLiteral())
	}
	if !p.AtType() {
		p.Expected("a type or a string as the key")
	}
	return attr.TypeOf(p.Type())
}

// parseEntries reads <entry, …>, where each is "key = value" or a #dlti.dl_entry.
func parseEntries(p *asm.Parser) (entries []ir.Attribute) {
	p.List("<>", func() {
		if !p.AtString() && !p.AtType() {
			entries = append(entries, asm.AttributeOf[*DlEntryAttr](p, "a key or a #dlti.dl_entry"))
			return
		}
		key := parseKey(p)
		p.Expect("=")
		entries = append(entries, DlEntryAttrOf(p.Context(), key, p.Attribute()))
	})
	return entries
}

func printEntries(p *asm.Printer, entries []ir.Attribute) {
	p.Print("<")
	asm.Each(p, entries, func(a ir.Attribute) {
		entry := a.(datalayout.Entry)
		p.Print(entry.Key(), " = ", entry.Value())
	})
	p.Print(">")
}

// checkEntries checks that each key is as expected, is not empty, and occurs once.
func checkEntries(entries []ir.Attribute, keys, values is.Attribute) error {
	seen := make(map[ir.Attribute]bool)
	for _, a := range entries {
		entry, ok := a.(datalayout.Entry)
		if !ok {
			return fmt.Errorf("expected an entry, found %v", a)
		}
		key := entry.Key()
		switch name, named := key.(*attr.String); {
		case !keys.Holds(key):
			return fmt.Errorf("expected %v as a key, found %v", keys, key)
		case named && name.Value() == "":
			return errors.New("expected a key that is not empty")
		case seen[key]:
			return fmt.Errorf("expected each key once, found %v again", key)
		case !values.Holds(entry.Value()):
			return fmt.Errorf("expected %v for %v, found %v", values, key, entry.Value())
		}
		seen[key] = true
	}
	return nil
}

// checkTarget checks the entries of a device or a system, of which there are some, all named.
func checkTarget(entries []ir.Attribute, values is.Attribute) error {
	if len(entries) == 0 {
		return errors.New("expected at least one entry")
	}
	return checkEntries(entries, is.StringAttr, values)
}

func parseDlSpecAttr(p *asm.Parser) *DlSpecAttr     { return DlSpecAttrOf(p.Context(), parseEntries(p)) }
func printDlSpecAttr(p *asm.Printer, a *DlSpecAttr) { printEntries(p, a.Entries()) }
func verifyDlSpecAttr(a *DlSpecAttr) error {
	return checkEntries(a.Entries(), is.AnyAttribute, is.AnyAttribute)
}

func parseMapAttr(p *asm.Parser) *MapAttr     { return MapAttrOf(p.Context(), parseEntries(p)) }
func printMapAttr(p *asm.Printer, a *MapAttr) { printEntries(p, a.Entries()) }
func verifyMapAttr(a *MapAttr) error {
	return checkEntries(a.Entries(), is.AnyAttribute, is.AnyAttribute)
}

func parseTargetDeviceSpecAttr(p *asm.Parser) *TargetDeviceSpecAttr {
	return TargetDeviceSpecAttrOf(p.Context(), parseEntries(p))
}

func printTargetDeviceSpecAttr(p *asm.Printer, a *TargetDeviceSpecAttr) { printEntries(p, a.Entries()) }

func verifyTargetDeviceSpecAttr(a *TargetDeviceSpecAttr) error {
	return checkTarget(a.Entries(), is.AnyAttribute)
}

func parseTargetSystemSpecAttr(p *asm.Parser) *TargetSystemSpecAttr {
	return TargetSystemSpecAttrOf(p.Context(), parseEntries(p))
}

func printTargetSystemSpecAttr(p *asm.Printer, a *TargetSystemSpecAttr) { printEntries(p, a.Entries()) }

func verifyTargetSystemSpecAttr(a *TargetSystemSpecAttr) error {
	return checkTarget(a.Entries(), is.AttrKind[*TargetDeviceSpecAttr]())
}

// verifyAttribute checks that an op's attribute is of the kind that it is named after.
func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	switch a.Name {
	case "dlti.dl_spec", "dlti.map", "dlti.target_system_spec":
		if value, ok := a.Value.(define.Instance); !ok || define.NameOf(value) != a.Name {
			return op.Errorf("expected a #%s as %[1]s, found %v", a.Name, a.Value)
		}
		if a.Name == "dlti.dl_spec" {
			return datalayout.Verify(op)
		}
		return nil
	}
	return op.Errorf("expected dlti.dl_spec, dlti.map or dlti.target_system_spec, found the attribute %s", a.Name)
}
