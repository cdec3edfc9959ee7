package metric

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

func TestPythonReproducesDistances(t *testing.T) {
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip("needs python3")
	}
	script := "import math\n"
	check := func(s Spec, a, b any, want float64) {
		source, err := s.Python()
		points, _ := json.Marshal([]any{a, b})
		if _, latexErr := s.LaTeX(); err != nil || latexErr != nil {
			t.Fatal(err, latexErr)
		}
		script += fmt.Sprintf("%sassert math.isclose(d(*%s), %v, rel_tol=1e-11), (%q, d(*%[2]s), %[3]v)\n", source, points, want, s.Metric+s.Kernel)
	}
	points := cloud(4, 6, 2)
	for _, s := range append(everySpec(), Spec{Kernel: "exp(-λ|dx|) + sign(y1) sign(y2)", Params: params("lambda", 0.3)}, Spec{Metric: "(dx > 0) - -dy^2 + 2^-x1^2"}) {
		for _, p := range points {
			check(s, points[0], p, build(t, s, 2).Distance(points[0], p))
		}
	}
	check(Spec{Metric: "edit"}, "kitten", "sitting", 3)
	check(Spec{Metric: "hamming", Power: 0.5}, "abcde", "vwxye", 2)
	check(Spec{Metric: "precomputed"}, 1, []float64{4, 5}, 5)
	command := exec.CommandContext(t.Context(), python, "-")
	command.Stdin = strings.NewReader(script)
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

func TestTitles(t *testing.T) {
	for want, s := range map[string]Spec{
		"Gaussian kernel; γ = 0.5, d^0.8": {Metric: "rbf", Power: 0.8},
		"d = a|dx|; a = 1":                {Metric: "d = a|dx|"},
		"k = if(x1 = x2, 1, 0); ":         {Kernel: "if(x1 = x2, 1, 0)"},
	} {
		if got := s.Title().Text + "; " + s.Settings(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
