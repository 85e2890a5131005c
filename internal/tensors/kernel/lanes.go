package kernel

import (
	"unsafe"

	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/internal/tensors/simd"
)

// A class is the Go type in which an Element is computed.
type class uint8

const (
	ints      class = iota // int64
	singles                // float32
	doubles                // float64
	complexes              // complex128
)

func (e Element) class() class {
	switch {
	case e.kind == complexNumber:
		return complexes
	case e.kind != floating:
		return e.via
	case e.format == floats.F64:
		return doubles
	}
	return singles
}

func (c class) size() int { return [...]int{ints: 8, singles: 4, doubles: 8, complexes: 16}[c] }

// element returns the Element that is stored just as it is computed.
func (c class) element() Element {
	return [...]Element{
		ints: {signed, 64, 0, 0}, singles: {floating, 32, floats.F32, 0}, doubles: {floating, 64, floats.F64, 0}, complexes: {complexNumber, 64, floats.F64, 0},
	}[c]
}

// Wide returns the type in which e is computed.
func (e Element) Wide() Element { return e.class().element() }

// native reports whether memory that holds e can serve as lanes.
func (e Element) native() bool { return e.width == 64 || e.width == 32 && e.kind == floating }

// block is the most lanes that are computed at once. A few such rows fit the first cache.
const block = 1024

// lanes are the start of a row of numbers of one class. Whoever has them knows how many.
type lanes struct{ first unsafe.Pointer }

func lanesOf[T any](row []T) lanes { return lanes{unsafe.Pointer(unsafe.SliceData(row))} }

func row[T any](x lanes, n int) []T { return unsafe.Slice((*T)(x.first), n) }

// from returns the lanes of x from the i'th on, of which there must be one.
func (x lanes) from(i int, c class) lanes { return lanes{unsafe.Add(x.first, i*c.size())} }

func (c class) copy(z, x lanes, n int) { copy(row[byte](z, n*c.size()), row[byte](x, n*c.size())) }

// as returns memory as numbers.
func as[T any](data []byte) []T {
	var x T
	return row[T](lanesOf(data), len(data)/int(unsafe.Sizeof(x)))
}

// A line is some elements of a buffer that are evenly spaced. It counts in elements.
type line struct {
	data       []byte
	at, stride int
}

// move copies n elements of a size.
func move(to, from line, n, size int) {
	if to.stride == 1 && from.stride == 1 {
		copy(to.data[to.at*size:][:n*size], from.data[from.at*size:][:n*size])
		return
	}
	switch size {
	case 1:
		moveAs[uint8](to, from, n)
	case 2:
		moveAs[uint16](to, from, n)
	case 4:
		moveAs[uint32](to, from, n)
	case 8:
		moveAs[uint64](to, from, n)
	default:
		moveAs[[2]uint64](to, from, n)
	}
}

func moveAs[T any](to, from line, n int) {
	z, x := as[T](to.data), as[T](from.data)
	if from.stride == 0 && to.stride == 1 && n > 0 {
		z, done := z[to.at:][:n], min(n, 16)
		for i := range done {
			z[i] = x[from.at]
		}
		for ; done < n; done *= 2 {
			copy(z[done:], z[:done])
		}
		return
	}
	for i, j := to.at, from.at; n > 0; i, j, n = i+to.stride, j+from.stride, n-1 {
		z[i] = x[j]
	}
}

// load widens n elements into z.
func (e Element) load(z lanes, x line, n int) {
	switch size := e.class().size(); {
	case e.native():
		move(line{row[byte](z, n*size), 0, 1}, x, n, size)
	case x.stride == 0 && n > 1:
		e.load(z, x, 1)
		e.Wide().load(z, line{row[byte](z, e.class().size()), 0, 0}, n)
	case e.kind == complexNumber:
		for i, z, from := 0, row[complex128](z, n), as[complex64](x.data); i < n; i++ {
			z[i] = complex128(from[x.at+i*x.stride])
		}
	case e.kind == floating:
		loadFloats(row[float32](z, n), x, e.format)
	case e.via == ints:
		loadWhole(row[int64](z, n), x, e)
	case e.via == doubles:
		loadWhole(row[float64](z, n), x, e)
	case e.kind == signed && e.width == 8 && x.stride == 1:
		simd.FromInt8(row[float32](z, n), as[int8](x.data)[x.at:][:n])
	default:
		loadWhole(row[float32](z, n), x, e)
	}
}

func loadWhole[T int64 | float](z []T, x line, e Element) {
	switch e.Size() {
	case 1:
		loadInts(z, as[uint8](x.data), x.at, x.stride, e.wrap())
	case 2:
		loadInts(z, as[uint16](x.data), x.at, x.stride, e.wrap())
	default:
		loadInts(z, as[uint32](x.data), x.at, x.stride, e.wrap())
	}
}

func loadInts[T int64 | float, S uint8 | uint16 | uint32](z []T, x []S, at, stride int, w wrap) {
	for i := range z {
		z[i] = T(w.of(int64(x[at])))
		at += stride
	}
}

func loadFloats(z []float32, x line, format floats.Format) {
	switch halves := as[uint16](x.data); {
	case !format.IsHalf():
		table := smallFloats(format)
		for i := range z {
			z[i] = table[x.data[x.at+i*x.stride]]
		}
	case x.stride == 1:
		simd.FromHalves(z, halves[x.at:][:len(z)], format)
	default:
		for i := range z {
			z[i] = decode(uint32(halves[x.at+i*x.stride]), format)
		}
	}
}

// store narrows n lanes, which hold values of e.
func (e Element) store(z line, x lanes, n int) {
	switch size := e.Size(); {
	case e.native():
		move(z, line{row[byte](x, n*size), 0, 1}, n, size)
	case e.kind == complexNumber:
		to := as[complex64](z.data)
		for i, v := range row[complex128](x, n) {
			to[z.at+i*z.stride] = complex64(v)
		}
	case e.kind == floating && size == 2 && z.stride == 1:
		simd.ToHalves(as[uint16](z.data)[z.at:][:n], row[float32](x, n), e.format)
	case e.kind == floating && size == 1:
		for i, v := range row[float32](x, n) {
			z.data[z.at+i*z.stride] = uint8(encode(v, e.format))
		}
	case e.kind == floating:
		to := as[uint16](z.data)
		for i, v := range row[float32](x, n) {
			to[z.at+i*z.stride] = uint16(encode(v, e.format))
		}
	case size == 1:
		storeInts[uint8](z, row[int64](x, n), e.wrap())
	case size == 2:
		storeInts[uint16](z, row[int64](x, n), e.wrap())
	default:
		storeInts[uint32](z, row[int64](x, n), e.wrap())
	}
}

func storeInts[T uint8 | uint16 | uint32](z line, x []int64, w wrap) {
	to := as[T](z.data)
	for i, v := range x {
		to[z.at+i*z.stride] = T(v & w.mask)
	}
}
