package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/types"
)

const numPyMagic = "\x93NUMPY"

// numPyTypes returns the elements that NumPy has, by their kinds and sizes.
func numPyTypes() map[string]run.Element {
	half := run.OfFloat(number.FloatOf(0, types.FormatF16))
	all := map[string]run.Element{}
	for name, v := range map[string]run.Value{
		"b1": run.Scalar(false), "f2": half, "f4": run.Scalar[float32](0), "f8": run.Scalar[float64](0),
		"i1": run.Scalar[int8](0), "i2": run.Scalar[int16](0), "i4": run.Scalar[int32](0), "i8": run.Scalar[int64](0),
		"u1": run.Scalar[uint8](0), "u2": run.Scalar[uint16](0), "u4": run.Scalar[uint32](0), "u8": run.Scalar[uint64](0),
		"c8": run.Scalar[complex64](0), "c16": run.Scalar[complex128](0),
	} {
		all[name] = v.Element()
	}
	return all
}

// decodeNumPy returns the array in a .npy file, whose memory it may share.
func decodeNumPy(file []byte) (run.Value, error) {
	rest, ok := bytes.CutPrefix(file, []byte(numPyMagic))
	if !ok || len(rest) < 6 || rest[0] < 1 || rest[0] > 3 {
		return run.Value{}, errors.New("expected a NumPy file of version 1, 2 or 3")
	}
	length, rest := int64(binary.LittleEndian.Uint16(rest[2:])), rest[4:]
	if file[len(numPyMagic)] > 1 {
		length, rest = length|int64(binary.LittleEndian.Uint16(rest))<<16, rest[2:]
	}
	if length > int64(len(rest)) {
		return run.Value{}, errors.New("the file ends within its header")
	}
	header, data := string(rest[:length]), rest[length:]
	entry := func(key, value string) []string {
		return regexp.MustCompile(`['"]` + key + `['"]\s*:\s*` + value).FindStringSubmatch(header)
	}
	kind, order, dims := entry("descr", `['"]([<>|=]?)(\w+)['"]`), entry("fortran_order", `(True|False)`), entry("shape", `\(([\d\s,]*)\)`)
	if kind == nil || order == nil || dims == nil {
		return run.Value{}, fmt.Errorf("expected a header for an array of numbers, found %.200q", strings.TrimSpace(header))
	}
	e, ok := numPyTypes()[kind[2]]
	if !ok {
		return run.Value{}, fmt.Errorf("expected booleans, integers, floats or complex numbers, found %q", kind[2])
	}
	var shape []int64
	for dim := range strings.FieldsSeq(strings.ReplaceAll(dims[1], ",", " ")) {
		size, err := strconv.ParseInt(dim, 10, 64)
		if err != nil {
			return run.Value{}, err
		}
		shape = append(shape, size)
	}
	v := run.ArrayOfBytes(e, data, shape...)
	if err := v.Check(types.UnrankedTensorOf(e.Type(ir.NewContext()))); err != nil {
		return run.Value{}, err
	}
	if kind[1] == ">" {
		v = run.ArrayOfBytes(e, slices.Clone(data), shape...)
		for part := range slices.Chunk(v.Bytes(), e.Part().Size()) {
			slices.Reverse(part)
		}
	}
	if order[1] == "True" {
		return fromColumnMajor(v), nil
	}
	return v, nil
}

func fromColumnMajor(v run.Value) run.Value {
	size, data := v.Element().Size(), make([]byte, 0, len(v.Bytes()))
	for i := range int64(v.Len()) {
		var at int64
		for _, n := range slices.Backward(v.Shape()) {
			at, i = at*n+i%n, i/n
		}
		data = append(data, v.Bytes()[int(at)*size:][:size]...)
	}
	return run.ArrayOfBytes(v.Element(), data, v.Shape()...)
}

// encodeNumPy returns a .npy file of v. An integer fills the bytes that it is stored in.
func encodeNumPy(v run.Value) ([]byte, error) {
	e, kind, data := v.Element(), "", v.Bytes()
	if !e.IsFloat() && !e.IsComplex() && e.Width() > 1 && e.Width() <= 64 {
		if kind, data = "u"+strconv.Itoa(e.Size()), nil; !e.IsUnsigned() {
			kind = "i" + kind[1:]
		}
		for i := range v.Len() {
			x := v.At(i).Int()
			if !e.IsUnsigned() {
				x = x.ResizeS(64)
			}
			data = binary.LittleEndian.AppendUint64(data, x.Uint64())[:(i+1)*e.Size()]
		}
	}
	for name, known := range numPyTypes() {
		if known == e {
			kind = name
		}
	}
	if kind == "" {
		return nil, fmt.Errorf("NumPy has no type for %v", e)
	}
	header := fmt.Appendf(nil, "{'descr': '<%s', 'fortran_order': False, 'shape': (", kind)
	for _, size := range v.Shape() {
		header = fmt.Appendf(header, "%d, ", size)
	}
	header = append(header, "), }"...)
	const before, alignment = len(numPyMagic) + 2 + 4, 64
	header = append(header, strings.Repeat(" ", alignment-1-(before+len(header))%alignment)+"\n"...)
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(numPyMagic+"\x02\x00"), uint32(len(header))), header, data), nil
}
