package kernel

// features helps with statistics along one dimension of an array.
type features struct {
	m     *Machine
	shape []int
	d     int
}

// spread broadcasts a number for each feature.
func (f features) spread(x *Array) *Array {
	x.Expect(f.shape[f.d : f.d+1])
	return x.Broadcast(f.shape, []int{f.d})
}

func (f features) sum(x *Array) *Array {
	return f.m.Sum(x, Others(len(f.shape), []int{f.d}))
}

func (f features) mean(sum *Array) *Array {
	return f.m.Apply("divide", sum, Scalar(sum.Element, float64(count(f.shape)/max(f.shape[f.d], 1))))
}

// Sum adds the elements of x along some dimensions.
func (m *Machine) Sum(x *Array, dims []int) *Array {
	return m.Reduce(Operation("add", x.Element, 2), []*Array{x}, []*Array{Scalar(x.Element, 0)}, dims)[0]
}

// widened returns the arrays in the type of their lanes, so that no sum is rounded narrowly.
func (m *Machine) widened(arrays ...*Array) []*Array {
	wide := make([]*Array, len(arrays))
	for i, x := range arrays {
		wide[i] = m.Convert(x, x.Element.Wide())
	}
	return wide
}

func (m *Machine) deviation(variance *Array, epsilon float64) *Array {
	return m.Apply("sqrt", m.Apply("add", variance, Scalar(variance.Element, epsilon)))
}

// Normalize returns (x - mean) / √(variance + epsilon) × scale + offset, with each of
// those along a dimension of x.
func (m *Machine) Normalize(x, scale, offset, mean, variance *Array, epsilon float64, d int) *Array {
	w, along, f := m.widened(mean, variance, scale, offset), features{m, x.Shape, d}, new(Formula)
	args, z := []*Array{x}, f.Convert(f.Input(x.Element), w[0].Element)
	w[1] = m.deviation(w[1], epsilon)
	for i, name := range []string{"subtract", "divide", "multiply", "add"} {
		args, z = append(args, along.spread(w[i])), f.Apply(name, z, f.Input(w[i].Element))
	}
	return m.Map(f.Yield(f.Convert(z, x.Element)), args, nil)
}

// NormalizeBatch is [Machine.Normalize] with the mean and the variance of x, which it also returns.
func (m *Machine) NormalizeBatch(x, scale, offset *Array, epsilon float64, d int) []*Array {
	wide, f := m.widened(x)[0], features{m, x.Shape, d}
	mean := f.mean(f.sum(wide))
	variance := f.mean(f.sum(m.Apply("square", m.Apply("subtract", wide, f.spread(mean)))))
	return []*Array{m.Normalize(x, scale, offset, mean, variance, epsilon, d), m.Convert(mean, x.Element), m.Convert(variance, x.Element)}
}

// NormalizeGradient returns the gradients of x, the scale and the offset of
// [Machine.NormalizeBatch], given that of its first result.
func (m *Machine) NormalizeGradient(x, scale, mean, variance, gradient *Array, epsilon float64, d int) []*Array {
	gradient.Expect(x.Shape)
	w, f := m.widened(x, scale, mean, variance, gradient), features{m, x.Shape, d}
	deviation := f.spread(m.deviation(w[3], epsilon))
	normal := m.Apply("divide", m.Apply("subtract", w[0], f.spread(w[2])), deviation)
	ofScale, ofOffset := f.sum(m.Apply("multiply", w[4], normal)), f.sum(w[4])
	z := m.Apply("subtract", m.Apply("subtract", w[4], f.spread(f.mean(ofOffset))), m.Apply("multiply", normal, f.spread(f.mean(ofScale))))
	z = m.Apply("divide", m.Apply("multiply", z, f.spread(w[1])), deviation)
	return []*Array{m.Convert(z, x.Element), m.Convert(ofScale, x.Element), m.Convert(ofOffset, x.Element)}
}
