package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// sample is a matrix with the names and labels of its points.
type sample struct {
	entries       [][]float64
	names, labels []string
	separator     string
	comma         bool
	kind          Kind
}

func randomSample(random *rand.Rand) sample {
	s := sample{separator: oneOf(random, ",", "\t", ";", " "), kind: oneOf(random, Matrix, Matrix, Kernel)}
	n, unit := oneOf(random, 4, 5, 6, 9, 14, 14, 66), oneOf(random, 1.0, 100)
	s.comma = s.separator != "," && random.IntN(4) == 0 && (n > 4 || s.separator != " ") // else --separator must decide
	name, classes := oneOf(random, "s%d", "7.%d0", "%d", "10%d", "OTU_%02d"), oneOf(random, "ab", "12")
	for i := range n {
		s.names, s.labels = append(s.names, fmt.Sprintf(name, i+1)), append(s.labels, string(classes[2*i/n]))
		s.entries = append(s.entries, make([]float64, n))
		for j := range i {
			x := float64(11+random.IntN(900)) / unit
			s.entries[i][j], s.entries[j][i] = x, x
		}
		if s.kind == Kernel {
			s.entries[i][i] = float64(1000+random.IntN(900)) / unit
		}
	}
	return s
}

func (s sample) cell(i, j int) string {
	cell := strconv.FormatFloat(s.entries[i][j], 'f', -1, 64)
	if s.comma {
		return strings.Replace(cell, ".", ",", 1)
	}
	return cell
}

func (s sample) row(i int, form shape) (cells []string) {
	from, to := form.span(i, len(s.names))
	for j := from; j < to; j++ {
		cells = append(cells, s.cell(i, j))
	}
	return cells
}

// spelling is a file, and what it holds besides the matrix.
type spelling struct {
	text            string
	named, labelled bool
}

func (s sample) asGrid(random *rand.Rand) spelling {
	form, header := oneOf(random, slices.Concat([]shape{square, square, square}, shapes(s.kind))...), random.IntN(2) == 0
	isNumbers := !isText(s.names[0])
	rowNames := random.IntN(2) == 0 && (header || !isNumbers || form == square)
	header = header && (rowNames || !isNumbers || form == square)
	label := oneOf(random, "", "", "first", "last")
	if form != square || label != "" && !header && isNumbers && rowNames {
		label = ""
	}
	var text string
	line := func(name, class string, cells []string) {
		switch label {
		case "first":
			cells = slices.Concat([]string{class}, cells)
		case "last":
			cells = slices.Concat(cells, []string{class})
		}
		if rowNames && name != "absent" {
			cells = slices.Concat([]string{name}, cells)
		}
		text += strings.Join(cells, s.separator) + "\n"
	}
	if header {
		line(oneOf(random, "id", "sample", "absent", map[bool]string{true: "absent"}[s.separator == " "]), oneOf(random, "class", "group"), s.names)
	}
	for i, name := range s.names {
		line(name, s.labels[i], s.row(i, form))
	}
	return spelling{text: text, named: header || rowNames, labelled: label != ""}
}

func (s sample) asPHYLIP(random *rand.Rand) spelling {
	form, perLine, name := oneOf(random, shapes(s.kind)...), oneOf(random, 3, 7, 1000), oneOf(random, "%s ", "%-10s", "%s\t")
	text := fmt.Sprintf(oneOf(random, "%d\n", "%5d\n"), len(s.names))
	for i := range s.names {
		var lines []string
		for cells := range slices.Chunk(s.row(i, form), perLine) {
			lines = append(lines, strings.Join(cells, " "))
		}
		text += fmt.Sprintf(name, s.names[i]) + strings.Join(lines, oneOf(random, "\n", "\n  ")) + "\n"
	}
	return spelling{text: text, named: true}
}

func (s sample) asPairs(random *rand.Rand) spelling {
	form, text := oneOf(random, append(shapes(s.kind), shape{lower: true, upper: true, diagonal: s.kind == Kernel})...), ""
	if random.IntN(2) == 0 {
		text = strings.Join([]string{"from", "to", "value"}, s.separator) + "\n"
	}
	for i := range s.names {
		for j, to := form.span(i, len(s.names)); j < to; j++ {
			if i != j || form.diagonal {
				text += strings.Join([]string{s.names[i], s.names[j], s.cell(i, j)}, s.separator) + "\n"
			}
		}
	}
	return spelling{text: text, named: true}
}

func (s sample) asCondensed(random *rand.Rand) spelling {
	var cells []string
	for i := range s.names {
		cells = append(cells, s.row(i, shape{upper: true})...)
	}
	separator := oneOf(random, "\n", s.separator)
	return spelling{text: oneOf(random, "", "distance\n") + strings.Join(cells, separator) + "\n"}
}

func TestEverySpellingOfAMatrixReadsAlike(t *testing.T) {
	random, failures := rand.New(rand.NewPCG(9, 9)), 0
	for range 1500 {
		s := randomSample(random)
		writers := []func(*rand.Rand) spelling{s.asGrid, s.asGrid, s.asGrid, s.asPHYLIP, s.asPairs}
		if s.kind == Matrix {
			writers = append(writers, s.asCondensed)
		}
		file, o := oneOf(random, writers...)(random), Options{Kind: s.kind}
		if s.kind == Matrix && random.IntN(2) == 0 {
			o.Kind = ""
		}
		if labels := s.labels; !file.labelled {
			if file.named {
				labels = nil
				for _, i := range random.Perm(len(s.names)) {
					labels = append(labels, s.names[i]+"\t"+s.labels[i])
				}
			}
			o.Labels = strings.NewReader(strings.Join(labels, "\n"))
		}
		d, err := Read(strings.NewReader(file.text), o)
		if err != nil || !s.isIn(d, file.named) {
			t.Errorf("%v as %q in:\n%.300s", err, o.Kind, file.text)
			if failures++; failures > 12 {
				return
			}
		}
	}
}

func (s sample) isIn(d *Dataset, named bool) bool {
	order := placesIn(d.Names, s.names)
	if !named {
		order = d.Rows
	}
	if len(order) != len(s.names) || len(d.Matrix) != len(order) || !slices.Equal(pick(d.Labels, order), s.labels) {
		return false
	}
	for i, row := range s.entries {
		want := slices.Clone(row)
		for j := range want {
			if s.kind == Kernel {
				want[j] = math.Sqrt((row[i] - row[j]) + (s.entries[j][j] - row[j]))
			}
		}
		if !reflect.DeepEqual(pick(d.Matrix[order[i]], order), want) {
			return false
		}
	}
	return true
}
