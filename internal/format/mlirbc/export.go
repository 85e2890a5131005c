package mlirbc

// What jax.export serializes is a FlatBuffer, whose root table has the module's bytecode as
// one field. The format is specified at https://flatbuffers.dev/internals/.

// The numbers of the fields that hold the module, and the exports of its derivatives.
const moduleField, derivativesField = 13, 17

// littleAt returns the number in so many bytes at an offset, or 0 if they are not all there.
func littleAt[Bytes string | []byte](data Bytes, at, size int64) (n int64) {
	for i := size - 1; i >= 0 && at >= 0 && at+size <= int64(len(data)); i-- {
		n = n<<8 | int64(data[at+i])
	}
	return n
}

// exportField returns the offset of a field of the root table, or 0 if there is none.
// The file has no mark of its own, but text never has a table so near its start.
func exportField[Bytes string | []byte](data Bytes, field int64) int64 {
	table := littleAt(data, 0, 4)
	fields := table - int64(int32(littleAt(data, table, 4)))
	if table >= 1<<16 || table%4 != 0 || fields < 4 || littleAt(data, fields, 2) < 6+2*field {
		return 0
	}
	if offset := littleAt(data, fields+4+2*field, 2); offset != 0 {
		return table + offset
	}
	return 0
}

// exportVector returns where the items of a field begin, and how many there are.
func exportVector(data []byte, field int64) (begin, n int64) {
	at := exportField(data, field)
	if at == 0 {
		return 0, 0
	}
	at += littleAt(data, at, 4)
	return at + 4, littleAt(data, at, 4)
}

// unwrapExport makes the module of an export the file that is read.
func (r *reader) unwrapExport() {
	begin, size := exportVector(r.data, moduleField)
	if hasMagic(r.data) || begin == 0 {
		return
	}
	if size == 0 || begin+size > int64(len(r.data)) {
		r.failAt(len(r.data), "expected the rest of a file of jax.export, found its end")
	}
	if _, n := exportVector(r.data, derivativesField); n > 0 {
		r.warnf("the file of jax.export also has the module's derivative, which is not read")
	}
	r.data = r.data[begin : begin+size]
	r.cursor = cursor{0, len(r.data), "the exported module"}
}
