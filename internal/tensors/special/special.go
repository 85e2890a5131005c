// Package special has the functions of StableHLO and CHLO that Go's math and math/cmplx lack.
package special

import "math"

// bernoulli holds the Bernoulli numbers B₂, B₄ and so on.
var bernoulli = [...]float64{1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6, -3617.0 / 510, 43867.0 / 798, -174611.0 / 330}

func isWhole(x float64) bool { return x == math.Floor(x) }

// LogGamma returns the logarithm of the magnitude of the gamma function.
func LogGamma(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Inf(1)
	}
	y, _ := math.Lgamma(x)
	return y
}

// Digamma returns the derivative of [LogGamma], which is NaN at the poles.
func Digamma(x float64) float64 {
	switch {
	case x <= 0 && isWhole(x):
		return math.NaN()
	case x < 0:
		return Digamma(1-x) - math.Pi/math.Tan(math.Pi*(x-math.Round(x)))
	}
	var sum float64
	for ; x < 10; x++ {
		sum -= 1 / x
	}
	power := 1.0
	for k, b := range bernoulli {
		power /= x * x
		sum -= b * power / float64(2*k+2)
	}
	return sum + math.Log(x) - 0.5/x
}

// Polygamma returns the n'th derivative of [Digamma].
func Polygamma(n, x float64) float64 {
	switch {
	case n == 0:
		return Digamma(x)
	case n < 0 || !isWhole(n):
		return math.NaN()
	}
	return (2*math.Mod(n, 2) - 1) * math.Gamma(n+1) * Zeta(n+1, x)
}

// Zeta returns Hurwitz's zeta function: the sum of (q + k)^-s over k from 0.
func Zeta(s, q float64) float64 {
	switch {
	case s == 1:
		return math.Inf(1)
	case s < 1 || math.IsNaN(s+q) || q <= 0 && !isWhole(s):
		return math.NaN()
	case q <= 0 && isWhole(q):
		if math.Mod(s, 2) == 0 {
			return math.Inf(1)
		}
		return math.NaN()
	case q < 0: // the terms with a negative base are the difference of two such sums
		above := q - math.Floor(q)
		return Zeta(s, above) + math.Pow(-1, s)*(Zeta(s, 1-above)-Zeta(s, 1-q))
	}
	// Some terms are summed, and Euler and Maclaurin's formula gives the rest.
	var sum float64
	for range 16 {
		sum += math.Pow(q, -s)
		q++
	}
	term := math.Pow(q, -s)
	sum += math.Pow(q, 1-s)/(s-1) + term/2
	if term == 0 {
		return sum
	}
	term *= s / (2 * q)
	for i, b := range bernoulli {
		k := float64(2*i + 2)
		sum += b * term
		term *= (s + k - 1) * (s + k) / ((k + 1) * (k + 2) * q * q)
	}
	return sum
}

// BesselI1e returns the modified Bessel function of order 1, times exp(-|x|).
func BesselI1e(x float64) float64 {
	const negligible = 1e-17
	a, sum, term := math.Abs(x), 1.0, 1.0
	if a < 25 { // the power series
		for k := 1.0; term > negligible*sum; k++ {
			term *= a * a / (4 * k * (k + 1))
			sum += term
		}
		return sum * x / 2 * math.Exp(-a)
	}
	for k := 1.0; math.Abs(term) > negligible; k++ { // the asymptotic one
		term *= ((2*k-1)*(2*k-1) - 4) / (8 * k * a)
		sum += term
	}
	return math.Copysign(sum/math.Sqrt(2*math.Pi)/math.Sqrt(a), x)
}

// Logistic returns 1 / (1 + exp(-x)).
func Logistic(x float64) float64 {
	if x < 0 {
		e := math.Exp(x)
		return e / (1 + e)
	}
	return 1 / (1 + math.Exp(-x))
}
