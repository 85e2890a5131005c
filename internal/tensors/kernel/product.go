package kernel

import (
	"github.com/gomlir/gomlir/internal/tensors/simd"
)

const (
	// thin is the most rows for which the right factor is read where it lies, not packed.
	thin = 4
	// A block of the left factor, one of the right and one of the result fit the second cache together.
	blockRows, blockDepth, blockColumns = 32 * simd.Rows, 256, 256
)

// A product is z[batch, row, column] = Σ a[batch, row, k] × b[batch, column, k]. How it
// is shared among goroutines never changes the order of a sum.
type product[T simd.Number] struct {
	simd.Products[T]
	m                             *Machine
	z                             []T
	a, b                          *factor
	class                         class
	batches, rows, columns, depth int
}

func multiply[T simd.Number](m *Machine, loops simd.Products[T], z *Array, a, b *factor) {
	p := &product[T]{
		loops, m, as[T](z.bytes()), a, b, z.Element.class(), a.batch.len(), a.free.walk.len(), b.free.walk.len(), a.summed.walk.len(),
	}
	if p.rows <= thin {
		p.streamed()
	} else {
		p.blocked()
	}
}

func (p *product[T]) room(n int) []T { return row[T](p.m.room(p.class, n), n) }

// fetch is [cursor.fetch] with its lanes as a slice.
func fetch[T simd.Number](c *cursor, room []T, base, start, n int) []T {
	return row[T](c.fetch(lanesOf(room[:n]), base, start, n), n)
}

// even returns the size, a multiple of unit, of the fewest equal parts of n that are within a limit.
func even(n, limit, unit int) int { return ceilDiv(ceilDiv(n, ceilDiv(n, limit)), unit) * unit }

// streamed reads the right factor once, and so goes as fast as memory does.
func (p *product[T]) streamed() {
	work := float64(p.batches) * float64(p.columns) * float64(p.depth) / 8
	lengthwise := p.b.lengthwise()
	width, depth := even(p.columns, 2*block, 16), min(p.depth, 4*block)
	if lengthwise {
		width = even(p.columns, max(16, 64*block/p.depth), simd.Lines)
	} else if n := workers(work); p.batches < n {
		width = even(p.columns, ceilDiv(p.columns, ceilDiv(ceilDiv(p.columns, 2*block), n)*n), 16)
	}
	parts := ceilDiv(p.columns, width)
	p.m.spread(p.batches*parts, work, func() func(int) {
		size := width
		if lengthwise {
			size = depth
		}
		left, right := p.room(p.rows*depth), p.room(simd.Lines*size)
		return func(task int) {
			batch, first := task/parts, task%parts*width
			n, a, b := min(width, p.columns-first), p.a.offset+p.a.batch.offset(batch), p.b.offset+p.b.batch.offset(batch)
			var x, z [thin][]T
			for i := range p.rows {
				z[i] = p.z[(batch*p.rows+i)*p.columns+first:][:n]
				clear(z[i])
			}
			for k := 0; k < p.depth && !p.m.stopped(); k += depth {
				for i := range p.rows {
					x[i] = fetch(&p.a.summed, left[i*depth:], a+p.a.free.walk.offset(i), k, min(depth, p.depth-k))
				}
				if lengthwise {
					p.addDots(z[:p.rows], x[:p.rows], right, b, first, k)
				} else {
					p.addLines(z[:p.rows], x[:p.rows], right, b, first, k)
				}
			}
		}
	})
}

// addDots adds to z the product of x with the right factor from a column and a depth on, column by column.
func (p *product[T]) addDots(z, x [][]T, room []T, base, column, k int) {
	var lines [simd.Lines][]T
	for j, n := 0, len(x[0]); j < len(z[0]); j += simd.Lines {
		last := min(simd.Lines, len(z[0])-j) - 1
		for l := range lines {
			lines[l] = fetch(&p.b.summed, room[l*n:], base+p.b.free.walk.offset(column+j+min(l, last)), k, n)
		}
		for i := range z {
			sums := p.Dots(x[i], &lines)
			for l, sum := range sums[:last+1] {
				z[i][j+l] += sum
			}
		}
	}
}

// addLines is like addDots, but goes row by row.
func (p *product[T]) addLines(z, x [][]T, room []T, base, column, k int) {
	var lines [simd.Lines][]T
	for j, n := 0, len(z[0]); j < len(x[0]); j += simd.Lines {
		for l := range lines {
			if j+l < len(x[0]) {
				lines[l] = fetch(&p.b.free, room[l*n:], base+p.b.summed.walk.offset(k+j+l), column, n)
			} else {
				lines[l] = room[l*n:][:n]
				clear(lines[l])
			}
		}
		for i := range z {
			var factors [simd.Lines]T
			copy(factors[:], x[i][j:])
			p.Combine(z[i], &factors, &lines)
		}
	}
}

// A tiler computes blocks of a product for one goroutine.
type tiler[T simd.Number] struct {
	*product[T]
	left, panels, line, edge []T
	offsets                  []int // of the rows of the left factor
	// The sums at hand of each row begin at starts, in source.
	source []T
	starts []int
}

// blocked packs a block of the right factor into panels, each as wide as a tile. The
// rows of the left factor are read where they lie, if they can be.
func (p *product[T]) blocked() {
	work := float64(p.batches) * float64(p.rows+16) * float64(p.columns) * float64(p.depth) / 48
	height, width := even(p.rows, blockRows, simd.Rows), even(p.columns, blockColumns, p.Columns)
	tasks := func() int { return p.batches * ceilDiv(p.rows, height) * ceilDiv(p.columns, width) }
	for n := workers(work); tasks()%n != 0 && tasks() < 6*n && (width > p.Columns || height > 8*simd.Rows); {
		if width > p.Columns {
			width = even(p.columns, width-p.Columns, p.Columns)
		} else {
			height = even(p.rows, height-simd.Rows, simd.Rows)
		}
	}
	// A block of the sums ends where a run of the left factor's memory does, unless those are short.
	run := p.a.summed.walk.inner().size
	if run < 64 {
		run = p.depth
	}
	depth, across := even(run, blockDepth, 1), ceilDiv(p.columns, width)
	down := ceilDiv(p.rows, height)
	p.m.spread(tasks(), work, func() func(int) {
		t := &tiler[T]{
			p, p.room(height * depth), p.room(depth * width), p.room(simd.Lines * max(depth, width)), p.room(simd.Rows * p.Columns),
			p.m.ints(height), nil, p.m.ints(height),
		}
		return func(task int) {
			batch, i, j := task/(down*across), task/across%down*height, task%across*width
			rows, columns := min(height, p.rows-i), min(width, p.columns-j)
			for r := range rows {
				t.offsets[r] = p.a.offset + p.a.batch.offset(batch) + p.a.free.walk.offset(i+r)
			}
			for k := 0; k < p.depth && !p.m.stopped(); {
				n := min(depth, run-k%run)
				t.pack(p.b.offset+p.b.batch.offset(batch), j, columns, k, n)
				t.fetchRows(rows, k, n)
				t.tiles(p.z[(batch*p.rows+i)*p.columns+j:], rows, columns, n, k > 0)
				k += n
			}
		}
	})
}

// fetchRows finds n sums of each row of the left factor. The last row fills the last tile.
func (t *tiler[T]) fetchRows(rows, k, n int) {
	c := &t.a.summed
	if _, direct := c.direct(t.offsets[0], k, n); direct {
		t.source = as[T](c.data)
		for r, at := 0, c.walk.offset(k); r < rows; r++ {
			t.starts[r] = t.offsets[r] + at
		}
	} else {
		t.source = t.left
		for r := range rows {
			t.starts[r] = r * n
			c.load(lanesOf(t.left[r*n:][:n]), t.offsets[r], k, n)
		}
	}
	for r := rows; r%simd.Rows != 0; r++ {
		t.starts[r] = t.starts[rows-1]
	}
}

// pack fills the panels with n sums of some columns.
func (t *tiler[T]) pack(base, first, columns, k, n int) {
	w, b := t.Columns, t.b
	if columns%w != 0 {
		clear(t.panels[columns/w*w*n:][:w*n])
	}
	if !b.lengthwise() {
		for l := range n {
			line := fetch(&b.free, t.line, base+b.summed.walk.offset(k+l), first, columns)
			for j := 0; j < columns; j += w {
				copy(t.panels[j*n+l*w:][:w], line[j:])
			}
		}
		return
	}
	for j := 0; j < columns; j += simd.Lines {
		var lines [simd.Lines][]T
		for l := range lines {
			lines[l] = fetch(&b.summed, t.line[l*n:], base+b.free.walk.offset(first+min(j+l, columns-1)), k, n)
		}
		panel, x, y, z := t.panels[j/w*w*n+j%w:], lines[1][:n], lines[2][:n], lines[3][:n]
		for l, v := range lines[0][:n] {
			to := (*[simd.Lines]T)(panel[l*w:])
			to[0], to[1], to[2], to[3] = v, x[l], y[l], z[l]
		}
	}
}

// tiles multiplies the rows by the panels, into z.
func (t *tiler[T]) tiles(z []T, rows, columns, n int, add bool) {
	w, stride := t.Columns, t.columns
	for j := 0; j < columns; j += w {
		for i := 0; i < rows; i += simd.Rows {
			starts, panel, c := (*[simd.Rows]int)(t.starts[i:]), t.panels[j*n:], z[i*stride+j:]
			height, width := min(simd.Rows, rows-i), min(w, columns-j)
			if height == simd.Rows && width == w {
				t.Tile(n, t.source, starts, panel, c, stride, add)
				continue
			}
			for r := 0; add && r < height; r++ {
				copy(t.edge[r*w:][:width], c[r*stride:])
			}
			t.Tile(n, t.source, starts, panel, t.edge, w, add)
			for r := range height {
				copy(c[r*stride:][:width], t.edge[r*w:])
			}
		}
	}
}
