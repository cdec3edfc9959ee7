package dataset

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// checkSound fails unless d is what Read promises.
func checkSound(t *testing.T, d *Dataset, o Options) {
	t.Helper()
	n := d.Len()
	if n == 0 || len(d.Vectors)+len(d.Strings)+len(d.Matrix) != n || len(d.Rows) != n || d.Names != nil && len(d.Names) != n {
		t.Fatalf("uneven lists: %+v", d)
	}
	if !o.Unlabelled && (len(d.Labels) != n || slices.Contains(d.Labels, "")) {
		t.Fatalf("labels %q for %d points", d.Labels, n)
	}
	for _, row := range slices.Concat(d.Vectors, d.Matrix) {
		if len(row) != len(d.Layout.Positions) || slices.ContainsFunc(row, func(x float64) bool { return math.IsNaN(x - x) }) {
			t.Fatalf("the row %v in %+v", row, d.Layout)
		}
	}
	for i, row := range d.Matrix {
		for j, x := range row {
			if x < 0 || o.Like == nil && (x != d.Matrix[j][i] || i == j && x != 0) {
				t.Fatalf("no distances: %v", d.Matrix)
			}
		}
	}
	d.Report.Messages()
	if err := WriteCSV(io.Discard, d); err != nil {
		t.Fatal(err)
	}
}

// fuzzReader reads a file, and then a second one as labels and as further points.
func fuzzReader(f *testing.F, kind Kind, seeds ...string) {
	for i, seed := range seeds {
		f.Add(seed, seeds[(i+1)%len(seeds)], "", uint8(i))
		f.Add(seed, "a\na\nb\nb\n", "2", uint8(64+i))
	}
	limits := Limits{Rows: 200, Columns: 50, Cells: 5000, Matrix: 50, String: 50, Classes: 10, Bytes: 1 << 20}
	f.Fuzz(func(t *testing.T, text, second, name string, flags uint8) {
		o := Options{Kind: kind, Limits: &limits, Unlabelled: flags&1 != 0, Header: []string{"", "", "yes", "no"}[flags>>1&3]}
		switch flags >> 3 & 3 {
		case 1:
			o.Label = name
		case 2:
			o.Columns = strings.Fields(name)
		case 3:
			o.Classes, o.Separator = strings.Fields(name), name
		}
		if flags&32 != 0 {
			o.Kind = ""
		}
		_, _ = Peek(strings.NewReader(text), o, 5)
		if flags&64 != 0 {
			o.Labels = strings.NewReader(second)
		}
		d, err := Read(strings.NewReader(text), o)
		if err != nil {
			return
		}
		checkSound(t, d, o)
		o.Labels, o.Like = nil, &d.Layout
		if later, err := Read(strings.NewReader(second), o); err == nil {
			checkSound(t, later, o)
		}
	})
}

func FuzzTable(f *testing.F) {
	fuzzReader(f, Vectors, "x,y,label\n"+plainBody, "T\n;x;k\n0;1,5;a\n1;NA;b\n2;1.000;a\n", "# u v\n\"1\" 2 3\n4 5 6\n", "0,1,2\n1\t2\t3\n",
		"x,t,k,note\n1,True,a,\n2,no,a,hm\n3,T,b,\n4,F,b,\n10,,Total,\n")
}

func FuzzARFF(f *testing.F) {
	fuzzReader(f, Vectors, weather, "@attribute x real\n@attribute k {a,b}\n@data\n1,a\n{1 b}\n")
}

func FuzzKernel(f *testing.F) {
	fuzzReader(f, Kernel, ",p,q\np,1,0.5\nq,0.5,2\n", "p,q,self\n0.1,0.2,1\n", "a 0:2 1:0 2:1\nb 0:1 1:3 2:0\n", "p,p,1\np,q,0\nq,q,1\n", "n,p,1\nn,q,0\nn,n,3\n", "2\np 1\nq -0.5\n 1\n")
}

func FuzzSparse(f *testing.F) {
	fuzzReader(f, Vectors, "+1 1:0.5 3:2\n-1 qid:1 2:1e3 # c\n", "0:1 4:2\n")
}

func FuzzStrings(f *testing.F) {
	fuzzReader(f, Strings, "word,label\ncat,a\n\"d,og\",b\n", "+,S1,\tacgt\n-,S2,\tggta\n", "a b  x\nc  y\n", ">p one\nAC\nGT\n>q\nTT\n", "q,b\np,a\n")
}

func FuzzMatrix(f *testing.F) {
	fuzzReader(f, Matrix, plainMatrix, namedMatrix, "s,b\np,a\nr,b\nq,a\n", "3\np\nq 1.5\nr 2 4\n", ",1,2\n1,,3\n2,,\n", "1 2\n2 3\n3 4 5\n",
		"3\nHomo sapie0 1\n 2\n7.10 1 0\n 3\nr 2 3\n 0\n", "a,b,d\np,q,1\nr,p,2\nq,r,3\n", "n,p,1\nn,q,2\nr,n,3\n", "1\n2\n3\n4\n5\n6\n", "class,p,q,r\n1,0,1,2\n1,1,0,3\n2,2,3,0\n")
}

func benchmarkRead(b *testing.B, rows, columns int, o Options, cell func(i, j int) float64) {
	var text []byte
	for i := range rows {
		for j := range columns {
			text = fmt.Appendf(text, "%.6f,", cell(i, j))
		}
		text = append(text, "ab"[i%2], '\n')
	}
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Read(bytes.NewReader(text), o); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkTable(b *testing.B) {
	for _, n := range []int{5000, 50000} {
		random := rand.New(rand.NewPCG(1, 1))
		b.Run(fmt.Sprint(n, "x20"), func(b *testing.B) {
			benchmarkRead(b, n, 20, Options{}, func(int, int) float64 { return random.NormFloat64() })
		})
	}
}

func BenchmarkMatrix(b *testing.B) {
	for _, n := range []int{500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			benchmarkRead(b, n, n, Options{Kind: Matrix}, func(i, j int) float64 { return math.Sqrt(math.Abs(float64(i - j))) })
		})
	}
}
