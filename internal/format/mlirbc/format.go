// Package mlirbc reads and writes MLIR bytecode. Packages bytecode and parser are
// its public entries. The format is specified at https://mlir.llvm.org/docs/BytecodeFormat/,
// and the builtin dialect's encodings in MLIR's BuiltinDialectBytecode.td.
//
// A file is a header and sections. Ops refer by number to tables of strings, op
// names, properties, resources, and entries, which are the attributes and types.
// An entry is in its dialect's own encoding or else is text.
//
// The reader decodes an entry when it is first used. As in the parser of text,
// the first error unwinds to [Read] with a value of a private type. The writer
// passes over the IR once, numbering all that it meets as it goes, and splices in
// later what it cannot know yet.
package mlirbc

import (
	"encoding/binary"
	"math/bits"
)

const magic = "ML\xefR"

// Recognize reports whether data begins as bytecode does, or as a file of jax.export.
func Recognize[Bytes string | []byte](data Bytes) bool {
	return hasMagic(data) || exportField(data, moduleField) != 0
}

func hasMagic[Bytes string | []byte](data Bytes) bool {
	return len(data) >= len(magic) && string(data[:len(magic)]) == magic
}

// Producer is the name that our own files give for what wrote them.
const Producer = "gomlir"

// The versions of the format, each named for what it added.
const (
	dialectVersions = iota + 1
	regionSections
	useOrders
	optionalLocations // and a count of op names
	propertySection
	packedSegments

	// Version is the latest.
	Version = packedSegments
)

type section uint8

const (
	stringSection section = iota
	dialectSection
	entrySection
	entrySizeSection
	opSection
	resourceSection
	resourceSizeSection
	dialectVersionSection
	propertiesSection
	numSections

	alignedSection = 0x80 // a flag
)

func (s section) String() string {
	return [...]string{
		"the section of strings", "the section of dialects", "the section of attributes and types",
		"the index of attributes and types", "the section of ops", "the section of resources",
		"the index of resources", "the section of a dialect's version", "the section of properties",
	}[s]
}

const paddingByte = 0xCB

// The flags that say which parts an op has.
const (
	hasAttributes = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseOrders
	hasProperties
)

// largeBlob is the size from which bytes are shared with the file, not copied.
const largeBlob = 4 << 10

// appendUint appends v in one to nine bytes. The trailing zeros of the first byte
// count the others.
func appendUint(dst []byte, v uint64) []byte {
	if v < 1<<7 {
		return append(dst, byte(v<<1|1))
	}
	n := (bits.Len64(v) + 6) / 7
	if n > 8 {
		return binary.LittleEndian.AppendUint64(append(dst, 0), v)
	}
	return binary.LittleEndian.AppendUint64(dst, (v<<1|1)<<(n-1))[:len(dst)+n]
}

// flagged packs a number and a flag.
func flagged(n int, flag bool) uint64 {
	if flag {
		return uint64(n)<<1 | 1
	}
	return uint64(n) << 1
}

// paddingAt returns the number of bytes from offset to the next aligned one.
func paddingAt(offset, alignment int) int { return -offset & (alignment - 1) }
