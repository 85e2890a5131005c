package ir

import (
	"reflect"
	"testing"

	"github.com/gomlir/gomlir/internal/base/slab"
)

// TestRecords holds the types that lie in slabs to the invariants of package slab.
func TestRecords(t *testing.T) {
	for record, size := range map[reflect.Type]uintptr{
		reflect.TypeFor[Operation](): operationSize,
		reflect.TypeFor[Value]():     valueSize,
		reflect.TypeFor[Use]():       useSize,
		reflect.TypeFor[loneValue](): loneValueSize,
		reflect.TypeFor[loneUse]():   loneUseSize,
	} {
		if record.Size() > size {
			t.Errorf("%s takes %d bytes, but is given %d", record, record.Size(), size)
		}
		if !onlyNumbers(record) {
			t.Errorf("%s holds something that the collector would have to see", record)
		}
		first := record
		for first != reflect.TypeFor[slab.Cell]() && first.Kind() == reflect.Struct {
			first = first.Field(0).Type
		}
		if first.Kind() != reflect.Struct {
			t.Errorf("%s does not begin with a Cell", record)
		}
	}
	if size := reflect.TypeFor[slab.Ref[Attribute]]().Size(); size != propertySize {
		t.Errorf("a property takes %d bytes, but is given %d", size, propertySize)
	}
	if size, _ := recordOf(maxInline, maxInline, maxProperties); size > slab.MaxRecord {
		t.Errorf("the largest op takes %d bytes, which no slab may have", size)
	}
}

func onlyNumbers(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return t.Kind() <= reflect.Uint64
	}
	for field := range t.Fields() {
		if !onlyNumbers(field.Type) {
			return false
		}
	}
	return true
}
