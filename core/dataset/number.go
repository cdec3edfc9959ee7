package dataset

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/metricmargin/metricmargin/core/message"
)

// number is a cell read with a decimal point and with a decimal comma; the other
// mark may group thousands. A reading that fails is NaN.
type number struct{ point, comma float64 }

func (n number) isNumber() bool { return !math.IsNaN(n.point) || !math.IsNaN(n.comma) }

func (n number) value(decimalComma bool) float64 {
	if decimalComma {
		return n.comma
	}
	return n.point
}

// either prefers the reading with a decimal point.
func (n number) either() float64 { return n.value(math.IsNaN(n.point)) }

func isNumber(cell string) bool { return parseNumber(cell).isNumber() }
func isText(cell string) bool   { return !isNumber(cell) && !isMissing(cell) }

func isWhole(x float64) bool { return x == math.Trunc(x) }

func parseNumber(cell string) number {
	nan := math.NaN()
	points, unusual := 0, false
	for i := range len(cell) {
		switch c := cell[i]; {
		case c == '.':
			points++
		case c >= '0' && c <= '9' || c == '-' || c == '+' || c == 'e' || c == 'E':
		case c == ',' || c == ' ' || c == '\'' || c >= 0x80:
			unusual = true
		default:
			return number{nan, nan}
		}
	}
	switch {
	case !unusual && points == 0:
		x := parseFloat(cell)
		return number{x, x}
	case !unusual && points == 1 && (len(cell) < 5 || cell[len(cell)-4] != '.'):
		return number{parseFloat(cell), nan}
	case unusual:
		cell = strings.Map(plainSign, norm.NFKC.String(cell))
	}
	return number{parseMarked(cell, ".", ", '"), parseMarked(cell, ",", ". '")}
}

func plainSign(r rune) rune {
	switch r {
	case '−', '–':
		return '-'
	case '’':
		return '\''
	}
	return r
}

// shortDecimal reads the usual cell sooner than strconv: up to 15 digits, with a point or none. The digits and the power
// of ten are then exact in float64, so that their quotient is correctly rounded.
func shortDecimal(s string) (x float64, ok bool) {
	const mostDigits = 15
	digits := strings.TrimPrefix(s, "-")
	if len(digits) < 2 || len(digits) > mostDigits {
		return 0, false
	}
	mantissa, scale, point := int64(0), 1.0, false
	for i := range len(digits) {
		if c := digits[i]; c-'0' <= 9 {
			mantissa = 10*mantissa + int64(c-'0')
		} else if c == '.' && !point {
			point, scale = true, math.Pow10(len(digits)-1-i)
		} else {
			return 0, false
		}
	}
	if len(digits) < len(s) {
		scale = -scale
	}
	return float64(mantissa) / scale, true
}

func parseFloat(s string) float64 {
	if x, ok := shortDecimal(s); ok {
		return x
	}
	x, err := strconv.ParseFloat(s, 64)
	if err != nil || math.IsInf(x, 0) {
		return math.NaN()
	}
	return x
}

// parseMarked reads a number whose whole part may be grouped in threes by one of groupMarks.
func parseMarked(s, decimalMark, groupMarks string) float64 {
	whole, fraction, hasFraction := strings.Cut(s, decimalMark)
	if hasFraction && fraction == "" && decimalMark == "," {
		return math.NaN() // a separator, not a mark
	}
	at := strings.IndexAny(whole, groupMarks)
	if at < 0 && decimalMark == "." {
		return parseFloat(s)
	}
	if at >= 0 {
		lead := strings.TrimLeft(whole[:at], "+-")
		if lead == "" || len(lead) > 3 || lead[0] == '0' || (len(whole)-at)%4 != 0 || strings.ContainsAny(whole, "eE") {
			return math.NaN()
		}
		mark := whole[at : at+1]
		for i := at; i < len(whole); i++ {
			if (whole[i] == mark[0]) != ((i-at)%4 == 0) {
				return math.NaN()
			}
		}
		whole = strings.ReplaceAll(whole, mark, "")
	}
	if hasFraction {
		whole += "." + fraction
	}
	return parseFloat(whole)
}

// isMissingLabel is stricter than isMissing, since "-" and "none" name classes.
func isMissingLabel(cell string) bool {
	switch cell {
	case "", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL":
		return true
	}
	return false
}

func isMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "-", "–", "—", ".", "na", "nan", "null", "none", "missing":
		return true
	}
	return isMissingLabel(cell)
}

// isDressedNumber spots a number with a currency, a unit or an accountant's sign,
// and the values that a failed calculation leaves.
func isDressedNumber(cell string) bool {
	bare, _, _ := strings.Cut(cell, " ")
	bare = strings.TrimFunc(bare, func(r rune) bool { return strings.ContainsRune("%()-+<>~°", r) || unicode.Is(unicode.Sc, r) })
	return isNumber(bare) || strings.EqualFold(bare, "inf") || strings.EqualFold(bare, "infinity")
}

// sighting is a cell that is quoted as evidence.
type sighting struct {
	line int
	cell string
}

// marks gathers the evidence on which decimal mark a file uses: the first cell of each sort.
type marks struct {
	point, comma           sighting // can be read in one way only
	maybePoint, maybeComma sighting // like 1.234 and 1,234
}

func (m *marks) add(n number, at sighting) {
	switch {
	case n.point == n.comma || !n.isNumber():
	case math.IsNaN(n.comma):
		m.point = cmp.Or(m.point, at)
	case math.IsNaN(n.point):
		m.comma = cmp.Or(m.comma, at)
	case math.Abs(n.point) < math.Abs(n.comma):
		m.maybePoint = cmp.Or(m.maybePoint, at)
	default:
		m.maybeComma = cmp.Or(m.maybeComma, at)
	}
}

func (m *marks) merge(other marks) {
	m.point = cmp.Or(m.point, other.point)
	m.comma = cmp.Or(m.comma, other.comma)
	m.maybePoint = cmp.Or(m.maybePoint, other.maybePoint)
	m.maybeComma = cmp.Or(m.maybeComma, other.maybeComma)
}

func (m *marks) isDecimalComma(sep separator, o Options) (bool, error) {
	doubt := m.maybeComma
	if sep == ';' { // the mark of a country that may write a thousand as 1.000
		doubt = cmp.Or(doubt, m.maybePoint)
	}
	switch {
	case o.Decimal != "":
		return o.Decimal == "comma", nil
	case m.point.line > 0 && m.comma.line > 0:
		return false, message.New("dataset.mixed_decimals", "Line {line} has a decimal point in “{value}”, but line {otherLine} has a decimal comma in “{other}”. Use one mark throughout.",
			"line", m.point.line, "value", brief(m.point.cell), "otherLine", m.comma.line, "other", brief(m.comma.cell))
	case m.point.line == 0 && m.comma.line == 0 && doubt.line > 0:
		return false, message.New("dataset.which_decimal", "“{value}” on line {line} can be a fraction or a number in the thousands. Say whether the decimal mark is a point or a comma (--decimal).",
			"line", doubt.line, "value", brief(doubt.cell))
	}
	return m.comma.line > 0, nil
}

// readNumber returns NaN for a missing value.
func readNumber(cell string, decimalComma bool, line int, column func() string) (float64, error) {
	if x, ok := shortDecimal(cell); ok && !decimalComma {
		return x, nil
	}
	x := parseNumber(cell).value(decimalComma)
	if math.IsNaN(x) && !isMissing(cell) {
		return x, errNotANumber(line, column(), cell)
	}
	return x, nil
}

func errNotANumber(line int, column, cell string) error {
	return message.New("dataset.not_a_number", "Line {line}, column {column}: “{value}” is not a finite number. Correct it, or empty the cell to mark it as missing.",
		"line", line, "column", brief(column), "value", brief(cell))
}
