package scene

import "strconv"

// Round returns x to a number of significant digits.
func Round(x float64, digits int) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	if err != nil {
		return x
	}
	return rounded
}

// Brief writes x to three significant digits, for a sentence.
func Brief(x float64) string { return strconv.FormatFloat(Round(x, 3), 'g', -1, 64) }
