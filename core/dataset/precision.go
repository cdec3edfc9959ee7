package dataset

import (
	"math"
	"strconv"
)

// precision learns how finely numbers were printed, whether to a fixed number of
// places or of significant digits.
type precision struct {
	places, digits int
	largest        float64 // of the numbers that are neither whole nor halves
}

func (p *precision) add(cell string, x float64) {
	if math.IsNaN(x) {
		return
	}
	places, digits, inFraction := 0, 0, false
scan:
	for i := range len(cell) {
		switch c := cell[i]; {
		case c == '.' || c == ',':
			places, inFraction = 0, true
		case c == 'e' || c == 'E':
			exponent, _ := strconv.Atoi(cell[i+1:])
			places -= exponent
			break scan
		case c >= '0' && c <= '9':
			if inFraction {
				places++
			}
			if digits > 0 || c != '0' {
				digits++
			}
		}
	}
	if !isWhole(2 * x) {
		p.places, p.digits, p.largest = max(p.places, places), max(p.digits, digits), max(p.largest, math.Abs(x))
	}
}

// rounding is half the last printed place, and 0 for whole and half numbers.
func (p *precision) rounding() float64 {
	if p.largest == 0 {
		return 0
	}
	magnitude := int(math.Floor(math.Log10(p.largest))) + 1
	return math.Pow10(max(-p.places, magnitude-p.digits)) / 2
}
