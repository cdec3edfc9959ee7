package formula

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

// cases returns the parts of a file in testdata, without its opening comment.
func cases(tb testing.TB, name, separator string) []string {
	tb.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	_, body, _ := strings.Cut(strings.TrimSpace(string(text)), "\n\n")
	return strings.Split(body, separator)
}

func mustParse(tb testing.TB, source string) *Expr {
	tb.Helper()
	e, err := Parse(source)
	if err != nil {
		tb.Fatalf("%s: %v", source, err)
	}
	return e
}

func twos(e *Expr) map[string]float64 {
	params := map[string]float64{}
	for _, name := range e.Params() {
		params[name] = 2
	}
	return params
}

func TestReadings(t *testing.T) {
	for _, line := range cases(t, "readings.txt", "\n") {
		fields := strings.Split(line, " ⇒ ")
		e := mustParse(t, fields[0])
		want, _ := strconv.ParseFloat(fields[2], 64)
		if got := e.Compile(twos(e)).Eval(4, 6, 1, 2); e.String() != fields[1] || !(math.Abs(got-want) < 1e-13) {
			t.Errorf("%s\ngot %s ⇒ %v", line, e, got)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, want := range cases(t, "mistakes.txt", "\n\n") {
		source, _, _ := strings.Cut(want, "\n")
		_, err := Parse(source)
		fault, ok := errors.AsType[*Error](err)
		if !ok {
			t.Errorf("%s: got %v", source, err)
			continue
		}
		marks := strings.Repeat(" ", fault.Start) + strings.Repeat("^", max(1, fault.End-fault.Start))
		if got := source + "\n" + marks + "\n" + fault.Text; got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for source, code := range map[string]string{
		strings.Repeat("1+", MaxLength) + "1": "formula.too_long",
		strings.Repeat("(", 900) + "1":        "formula.too_deep",
		strings.Repeat("|", 900) + "1":        "formula.too_deep",
		strings.Repeat("-", 900) + "1":        "formula.too_deep",
		strings.Repeat("√", 900) + "1":        "formula.too_deep",
		strings.Repeat("2^", 900) + "1":       "formula.too_deep",
	} {
		_, err := Parse(source)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Code != code {
			t.Errorf("%.10s…: got %v", source, err)
		}
	}
	if got := mustParse(t, strings.Repeat("dx+", 600)+"1").Compile(nil).Eval(1, 0, 0, 0); got != 601 {
		t.Errorf("a long sum gave %v", got)
	}
}

// interpret is the plain meaning of a tree: no sharing, hoisting or fusing.
func interpret(n *node, variables map[string]float64) float64 {
	values := []float64{0, 0, 0, 0}
	for i, arg := range n.args {
		values[i] = interpret(arg, variables)
	}
	switch n.op {
	case opNumber:
		return n.value
	case opPi:
		return math.Pi
	case opParam:
		return 2
	case opVariable:
		return variables[n.name]
	case opNeg:
		return -values[0]
	default:
		s := step{op: n.op, slices: [3]int{0, 1, 2}}
		if n.op == opPow && !n.args[1].varies() {
			s = step{op: opPowScalar, scalars: [4]int{1}}
		}
		s.runScalar(values, 3)
		return values[3]
	}
}

// checkEvaluation demands the same bits from the tree, from Eval and from Rows.
func checkEvaluation(t *testing.T, e *Expr, n int) {
	t.Helper()
	xs, ys, row := make([]float64, n), make([]float64, n), make([]float64, n)
	for i := range xs {
		xs[i], ys[i] = float64(i%7)*0.3-1, float64(i%5)-2
	}
	program := e.Compile(twos(e))
	rows := program.Bind(xs, ys)
	same := func(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }
	for _, from := range [][2]float64{{-1, -2}, {0.7, 1.3}} {
		x, y := from[0], from[1]
		rows.Eval(row, x, y)
		for i := 0; i < n; i += 1 + n/8 {
			want := interpret(e.root, map[string]float64{"x1": x, "y1": y, "x2": xs[i], "y2": ys[i], "dx": x - xs[i], "dy": y - ys[i]})
			if one := program.Eval(x, y, xs[i], ys[i]); !same(one, want) || !same(row[i], want) {
				t.Fatalf("%s from %v to (%v, %v): tree %v, Eval %v, Rows %v", e, from, xs[i], ys[i], want, one, row[i])
			}
		}
	}
}

func randomFormula(random *rand.Rand, depth int) string {
	forms := []string{"dx", "dy", "dx", "dy", "x1", "y1", "x2", "y2", "a", "0.3", "1"}
	if depth > 0 && random.IntN(6) > 0 {
		forms = []string{"(#+#)", "(#-#)", "(#*#)", "(#/#)", "abs(#)", "(#)^2", "(-#)", "(3*#)", "max(#,#)", "min(#,#)", "hypot(#,#)",
			"(abs(#)+abs(#))", "(a(#)^2-(#)^2)", "max(abs(#),abs(#))", "max(abs(#)/3,2abs(#))", "sqrt((#)^2+(#)^2)", "exp(a*#)", "if(#<#,#,#)", "exp(#)", "sqrt(#)", "(#)^(#)", "sin(#)"}
	}
	text := forms[random.IntN(len(forms))]
	for strings.Contains(text, "#") {
		text = strings.Replace(text, "#", randomFormula(random, depth-1), 1)
	}
	return text
}

func TestCompilingChangesNoValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 4000 {
		checkEvaluation(t, mustParse(t, randomFormula(random, 1+trial%4)), []int{1, 9, 2*chunk + 3}[trial%3])
	}
	var hoisted []string
	for k := range 3 * maxKept {
		hoisted = append(hoisted, "x1 sin(x2 + "+strconv.Itoa(k)+")")
	}
	checkEvaluation(t, mustParse(t, strings.Join(hoisted, "+")), chunk+1)
}

func TestUsualNormsTakeOnePass(t *testing.T) {
	for _, source := range []string{"|dx|+|dy|", "a|x1-x2| + |dy|*3", "max(|dx|,|dy|)", "hypot(dx,dy)", "dx*dx + 2dy²"} {
		e := mustParse(t, source)
		if passes := len(e.Compile(twos(e)).perPair); passes != 1 {
			t.Errorf("%s takes %d passes", source, passes)
		}
	}
}

func TestPrinting(t *testing.T) {
	e := mustParse(t, "if(dx<=0, -λ^2 |dy|/2, √(x1-y2)*3)")
	if got, want := (&Python{Params: map[string]float64{"lambda": -1.5}}).Expression(e), "(-(-1.5)**2*abs(dy)/2 if dx <= 0 else math.sqrt(x1 - y2)*3)"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	want := `\left\{\begin{array}{ll}\frac{-{\lambda}^{2}\,\left|\Delta y\right|}{2} & \text{if } \Delta x \le 0 \\ \sqrt{x_1 - y_2} \cdot 3 & \text{otherwise}\end{array}\right\}`
	if got := e.LaTeX(); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	if got := mustParse(t, "b + Σ a + b").Params(); !slices.Equal(got, []string{"b", "sigma", "a"}) {
		t.Errorf("got %v", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, line := range slices.Concat(cases(f, "readings.txt", "\n"), cases(f, "mistakes.txt", "\n\n")) {
		f.Add(line[:strings.IndexAny(line, "⇒\n")])
	}
	f.Fuzz(func(t *testing.T, source string) {
		e, err := Parse(source)
		if err != nil {
			fault, ok := errors.AsType[*Error](err)
			if !ok || fault.Start < 0 || fault.End < fault.Start || fault.End > utf8.RuneCountInString(source) {
				t.Fatalf("bad error %#v", err)
			}
			return
		}
		// The plain form is longer and has more brackets, so it may pass a limit.
		if again, err := Parse(e.String()); err == nil && again.String() != e.String() {
			t.Fatalf("%s reads back as %s", e, again)
		} else if fault, ok := errors.AsType[*Error](err); ok && fault.Code != "formula.too_long" && fault.Code != "formula.too_deep" {
			t.Fatalf("%s does not read back: %v", e, err)
		}
		if e.LaTeX() == "" || new(Python).Expression(e) == "" {
			t.Fatal("nothing printed")
		}
		checkEvaluation(t, e, 3)
		e.Induced().LargestTerm().Compile(nil)
	})
}

func TestKernelsAndDistancesConvert(t *testing.T) {
	for kernel, want := range map[string]string{
		"exp(-γ(dx² + dy²))": "sqrt(2 - 2*exp(-gamma*(dx^2 + dy^2)))",
		"-|dx|":              "sqrt(0 - 2*-abs(dx))",
		"x1 x2":              "sqrt(x1*x1 + x2*x2 - 2*(x1*x2))",
	} {
		if got := mustParse(t, kernel).Induced().String(); got != want {
			t.Errorf("%s induces %s, want %s", kernel, got, want)
		}
	}
	for _, distance := range []string{"|dx| + |dy|", "(dx² + 2dy²)^(1/2)"} {
		e := mustParse(t, distance)
		if got, want := e.Kernel().Induced().Compile(nil).Eval(4, 6, 1, 2), e.Compile(nil).Eval(4, 6, 1, 2); got != want {
			t.Errorf("%s came back as %v, not %v", distance, got, want)
		}
	}
}
