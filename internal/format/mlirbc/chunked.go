package mlirbc

// A chunked is a list that grows without copying. For a list of millions, append
// allocates five times what it keeps, and fresh memory is most of what reading
// and writing cost. Setting size lower drops the last items.
type chunked[T any] struct {
	chunks []*[chunkSize]T
	size   int
}

const chunkSize = 256

func (c *chunked[T]) at(i int) *T { return &c.chunks[uint(i)/chunkSize][uint(i)%chunkSize] }

func (c *chunked[T]) add(item T) {
	if c.size == len(c.chunks)*chunkSize {
		c.chunks = append(c.chunks, new([chunkSize]T))
	}
	*c.at(c.size) = item
	c.size++
}
