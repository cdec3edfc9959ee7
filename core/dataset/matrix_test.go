package dataset

import (
	"math"
	"strings"
	"testing"
)

const (
	plainMatrix = "0,1.5,2,3\n1.5,0,4,5\n2,4,0,6.25\n3,5,6.25,0\n"
	namedMatrix = ",p,q,r,s\np,0,1.5,2,3\nq,1.5,0,4,5\nr,2,4,0,6.25\ns,3,5,6.25,0\n"
)

func labelled(labels string) Options {
	return Options{Kind: Matrix, Labels: strings.NewReader(labels)}
}

func TestOrdinaryFormsOfAMatrixReadAlike(t *testing.T) {
	const letters, numbers = "p q r s", "1 2 3 4"
	for name, c := range map[string]struct{ text, names string }{
		"square":                   {plainMatrix, ""},
		"spaces":                   {strings.ReplaceAll(plainMatrix, ",", "  "), ""},
		"decimal comma":            {strings.NewReplacer(",", ";", ".", ",").Replace(plainMatrix), ""},
		"trailing separator":       {strings.ReplaceAll(plainMatrix, "\n", ",\r\n"), ""},
		"title":                    {"Road distances\n\n" + plainMatrix, ""},
		"title and names":          {"Distances in km,,,,\n" + namedMatrix, letters},
		"both names":               {namedMatrix, letters},
		"named corner":             {"city" + namedMatrix, letters},
		"R's write.table":          {strings.ReplaceAll(namedMatrix[1:], ",", " "), letters},
		"header only":              {"p,q,r,s\n" + plainMatrix, letters},
		"numbered header":          {"1,2,3,4\n" + plainMatrix, numbers},
		"numbered both":            {",1,2,3,4\n1,0,1.5,2,3\n2,1.5,0,4,5\n3,2,4,0,6.25\n4,3,5,6.25,0\n", numbers},
		"numbered, R":              {"1 2 3 4\n1 0 1.5 2 3\n2 1.5 0 4 5\n3 2 4 0 6.25\n4 3 5 6.25 0\n", numbers},
		"numbered rows":            {",V1,V2,V3,V4\n1,0,1.5,2,3\n2,1.5,0,4,5\n3,2,4,0,6.25\n4,3,5,6.25,0\n", numbers},
		"columns reversed":         {"s,r,q,p,\n3,2,1.5,0,p\n5,4,0,1.5,q\n6.25,0,4,2,r\n0,6.25,5,3,s\n", letters},
		"columns shuffled":         {"r,p,s,q\n2,0,3,1.5\n4,1.5,5,0\n0,2,6.25,4\n6.25,3,0,5\n", letters},
		"dash in the corner":       {"-" + namedMatrix, letters},
		"units":                    {strings.Replace(namedMatrix, "\n", "\n,km,km,km,km\n", 1), letters},
		"note below":               {namedMatrix + "Source: an atlas\n", letters},
		"condensed, R's write.csv": {"\"\",\"x\"\n\"1\",1.5\n\"2\",2\n\"3\",3\n\"4\",4\n\"5\",5\n\"6\",6.25\n", ""},
		"pairs, in order":          {"p q 1.5\np r 2\np s 3\nq r 4\nq s 5\nr s 6.25\n", letters},
		"pairs, numbered":          {"4,3,6.25\n2,1,1.5\n3,1,2\n3,2,4\n4,1,3\n4,2,5\n", numbers},
		"empty diagonal":           {"-,1.5,2,3\n1.5,-,4,5\n2,4,,6.25\n3,5,6.25,\n", ""},
		"PHYLIP":                   {"4\np 0 1.5 2 3\nq 1.5 0 4 5\nr 2 4 0 6.25\ns 3 5 6.25 0\n", letters},
		"PHYLIP, lower":            {"4\np\nq 1.5\nr 2 4\ns 3 5 6.25\n", letters},
		"lower":                    {"0\n1.5,0\n2,4,0\n3,5,6.25,0\n", ""},
		"lower, padded":            {"0,,,\n1.5,0,,\n2,4,0,\n3,5,6.25,0\n", ""},
		"lower, no diagonal":       {"1.5\n2 4\n3 5 6.25\n", ""},
		"lower, named":             {",p,q,r,s\np,,,,\nq,1.5,,,\nr,2,4,,\ns,3,5,6.25,\n", letters},
		"lower, zeros":             {"0,0,0,0\n1.5,0,0,0\n2,4,0,0\n3,5,6.25,0\n", ""},
		"R's dist":                 {"    p q    r\nq 1.5\nr 2.0 4\ns 3.0 5 6.25\n", letters},
		"R's dist, numbered":       {"    1 2    3\n2 1.5\n3 2.0 4\n4 3.0 5 6.25\n", numbers},
		"upper":                    {"0 1.5 2 3\n0 4 5\n0 6.25\n0\n", ""},
		"upper, padded":            {"0,1.5,2,3\n,0,4,5\n,,0,6.25\n,,,0\n", ""},
		"upper, no diagonal":       {"1.5,2,3\n4,5\n6.25\n", ""},
		"upper, named":             {",p,q,r,s\np,,1.5,2,3\nq,,,4,5\nr,,,,6.25\ns,,,,\n", letters},
		"upper, missing as NA's":   {"0,1.5,2,3\nNA,0,4,5\nNA,NA,0,6.25\nNA,NA,NA,0\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			for _, kind := range []Kind{Matrix, ""} {
				o := labelled("a\na\nb\nb\n")
				o.Kind = kind
				d := mustRead(t, c.text, o)
				equal(t, "matrix", d.Matrix, [][]float64{{0, 1.5, 2, 3}, {1.5, 0, 4, 5}, {2, 4, 0, 6.25}, {3, 5, 6.25, 0}})
				equal(t, "names", strings.Join(d.Names, " "), c.names)
			}
		})
	}
}

func TestLabelsJoinByOrderOrByName(t *testing.T) {
	want := []string{"a", "a", "b", "b"}
	for _, labels := range []string{
		"a\na\nb\nb", "group\na\na\n\nb\nb\n", "a,a,b,b\n", "\"\",\"x\"\n\"1\",\"a\"\n\"2\",\"a\"\n\"3\",\"b\"\n\"4\",\"b\"\n",
		"s,b\np,a\nr,b\nq,a\n", "name\tgroup\ns\tb\np\ta\nr\tb\nq\ta\nt\tc\n", "b s\na p\nb r\na q\n",
		"name,size,class\ns,1,b\np,1,a\nr,2,b\nq,2,a\n",
	} {
		equal(t, labels, mustRead(t, namedMatrix, labelled(labels)).Labels, want)
	}
	equal(t, "spaces", mustRead(t, plainMatrix, labelled("type A\ntype A\ntype B\ntype B\n")).Labels[3], "type B")
	equal(t, "in the matrix", mustRead(t, "a,0,1,2,3\na,1,0,4,5\nb,2,4,0,6\nb,3,5,6,0\n", Options{}).Labels, want)
	equal(t, "by number", mustRead(t, "0,1,7\n1,0,8\n", Options{Kind: Matrix, Label: "3"}).Labels, []string{"7", "8"})
	table := mustRead(t, "x,y\n1,2\n3,NA\n5,6\n", Options{Labels: strings.NewReader("a\nb\nc\n")})
	equal(t, "for a table", table.Labels, []string{"a", "c"})

	refused(t, plainMatrix, labelled("a\na\nb\n"), "label_count", "3 labels for 4")
	refused(t, plainMatrix, labelled("a\na\nb\nb\nb\n"), "label_count")
	refused(t, plainMatrix, labelled("label\na\nb\nb\n"), "label_count")
	refused(t, namedMatrix, labelled("s,b\np,a\nr,b\nQ2,a\n"), "no_label_for", "“q”")
	refused(t, namedMatrix, labelled("w,b\nx,a\ny,b\nz,a\n"), "no_label_for")
	refused(t, namedMatrix, labelled("s,b\np,a\nr,b\nq,a\np,b\n"), "two_labels")
	refused(t, plainMatrix, Options{}, "matrix_labels", "--labels")
}

func TestRoundingPassesAndAsymmetryNamesTheCells(t *testing.T) {
	bare := Options{Kind: Matrix, Unlabelled: true}
	for text, want := range map[string]float64{
		"0,1.5\n1.5,0\n":                   0,
		"0,2.00\n2.00,0\n":                 0,
		"1.25\n10,3.1\n":                   0.005,
		"1.234e-3\n5e-3,2e-3\n":            5e-7,
		"0.00123457\n123.457,123.456\n":    5e-4,
		"1.4142135623730951\n1,1.00000000": 5e-17,
	} {
		if got := mustRead(t, text, bare).Rounding; math.Abs(got-want) > 1e-9*want {
			t.Errorf("%q is rounded to %g, want %g", text, got, want)
		}
	}
	d := mustRead(t, "0,1.24\n1.25,0\n", bare)
	equal(t, "averaged", d.Matrix, [][]float64{{0, 1.245}, {1.245, 0}})
	refused(t, strings.Replace(namedMatrix, "r,2,4", "r,2,4.02", 1), bare, "asymmetric", "row q, column r holds 4,", "row r, column q holds 4.02")
	refused(t, "0,1\n2,0\n", bare, "asymmetric")
	refused(t, "1,0.3\n0.3,1\n", bare, "diagonal")
	refused(t, "0,-1\n-1,0\n", bare, "negative")
	refused(t, "0,NA,1\nNA,0,1\n1,1,0\n", bare, "no_distance", "1 and 2")
	refused(t, strings.Replace(plainMatrix, "4,0,6.25", "4,0", 1), bare, "matrix_row", "Line 3")
	refused(t, strings.Replace(plainMatrix, "4,0,6.25", "4,0,x", 1), bare, "not_a_number", "Line 3")
	refused(t, "0,oops"+plainMatrix[5:], bare, "not_a_number", "Line 1", "oops")
	equal(t, "one empty cell", mustRead(t, "0,"+plainMatrix[5:], bare).Matrix[0][1], 1.5)
	refused(t, strings.Repeat("1,2,3,4\n", 9), bare, "too_tall")
}

func TestNewRowsFollowTheTrainingMatrix(t *testing.T) {
	o := labelled("a\nc\nb\nb\n")
	o.Classes = []string{"a", "b"}
	d := mustRead(t, namedMatrix, o)
	equal(t, "kept", d.Matrix, [][]float64{{0, 2, 3}, {2, 0, 6.25}, {3, 6.25, 0}})
	later := Options{Like: &d.Layout, Unlabelled: true}
	for _, text := range []string{"7,1,8,9\n", "7 8 9\n", "new,7,1,8,9\n", ",s,r,q,p\nnew,9,8,1,7\n", "s,p,r\n9,7,8\n", "p,q,r,s,label\n7,1,8,9,a\n", ",0,1,2,3\n0,7,1,8,9\n"} {
		equal(t, text, mustRead(t, text, later).Matrix, [][]float64{{7, 8, 9}})
	}
	equal(t, "a triangle", mustRead(t, "1.5\n2 4\n3 5 6.25\n", later).Matrix[1], []float64{1.5, 4, 5})
	refused(t, "1,2\n", later, "matrix_width", "needs 4 columns", "has 2")
}
