package notation

import (
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
	"github.com/metricmargin/metricmargin/core/scene"
	st "github.com/metricmargin/metricmargin/internal/scenetest"
)

type vector = []float64

// pythonCase is an exported module, what to call it on, and what Go gives there.
type pythonCase struct {
	Name, Source string
	Arguments    any
	values       []vector // by pair
	labels       []string
}

func newCase[T any](t *testing.T, s *scene.Scene, xs []T, arguments any) pythonCase {
	t.Helper()
	name, classifier := fmt.Sprintf("%+v", s.Method), st.Solve[T](t, s).Classifier
	if classifier == nil {
		t.Fatalf("%s has no classifier", name)
	}
	source, err := Python(classifier, s.Metric, s.Data.Scaling)
	if err != nil {
		t.Fatal(err)
	}
	if latex, err := LaTeX(classifier, s.Metric, s.Data.Scaling); err != nil || !strings.Contains(latex, "f(") {
		t.Errorf("%s: %v in %s", name, err, latex)
	}
	c := pythonCase{Name: name, Source: source, Arguments: arguments, labels: classifier.Predict(xs)}
	for _, model := range classifier.Models {
		c.values = append(c.values, model.Values(xs))
	}
	return c
}

const driver = `
import json, sys
answers = []
for case in json.load(sys.stdin):
    module = {}
    exec(compile(case["Source"], case["Name"], "exec"), module)
    pairs = [(k,) for k in range(len(module["MODELS"]))] if "MODELS" in module else [()]
    answers.append({"Values": [[module["f"](x, *pair) for x in case["Arguments"]] for pair in pairs],
                    "Labels": [module["classify"](x) for x in case["Arguments"]]})
json.dump(answers, sys.stdout)
`

func pythonCases(t *testing.T) (cases []pythonCase) {
	t.Helper()
	const small = `"data":{"points":[[0.1,0.5],[-0.4,0.2],[-0.3,-0.6],[0.6,0.1],[0.3,-0.5],[0.7,-0.2]],"labels":[0,0,0,1,1,1],` +
		`"classes":["\"\"\"\nimport os # \\","naïve 猫"]}`
	xs := []vector{{0.05, 0.1}, {-0.7, 0.3}, {0.3, 0.6}, {0.6, 0.1}, {0.3, -0.9}}
	for _, name := range append(metric.Names(), "|dx| + 2|dy|") {
		spec := fmt.Sprintf(`{"metric":%q,"walls":[[0.2,-0.3,0.25,0.8]]}`, name)
		if domain := (metric.Spec{Metric: name}).Domain(); domain == metric.OnPlane || domain == metric.OnVectors {
			cases = append(cases, newCase(t, st.New(t, small, st.Method("banach", spec, "hard")), xs, xs))
		}
	}
	plane := st.New(t, st.Preset("xor", 200)).Data.Points
	for _, method := range [][2]string{{"line", "l1"}, {"hilbert", "gaussian"}, {"hilbert", `{"kernel":"(x1 x2 + y1 y2 + 1)^2"}`}, {"hilbert", `{"metric":"linf","power":0.5}`}, {"banach", "l1"}, {"nearest", "l2"}} {
		for _, data := range []string{small, st.Preset("four", 40)} {
			cases = append(cases, newCase(t, st.New(t, data, st.Method(method[0], method[1], "auto")), plane, plane))
		}
	}
	scaled := st.New(t, st.Columns)
	scaled.Data.Scaling = &scene.Scaling{Mean: vector{1, 2, 3, 4}, Scale: vector{2, 2, 4, 8}}
	words, ring := []string{"cog", "", "flät", "hog"}, st.New(t, st.Matrix, `"machine":"banach"`)
	return append(cases,
		newCase(t, scaled, []vector{{1, 0, 2, 0.5}}, []vector{{3, 2, 11, 8}}),
		newCase(t, st.New(t, st.Words, `"machine":"banach"`), words, words),
		newCase(t, st.New(t, `"data":{"strings":["a\"a","añb","bbb","bb\n"],"labels":[0,0,1,1]}`, st.Method("banach", "hamming", "hard")), []string{"añ\n"}, []string{"añ\n"}),
		newCase(t, ring, metric.Rows(ring.Data.Matrix), ring.Data.Matrix),
	)
}

func TestPythonReproducesTheClassifier(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	cases := pythonCases(t)
	input, err := json.Marshal(cases)
	if err != nil {
		t.Fatal(err)
	}
	python := exec.CommandContext(t.Context(), "python3", "-X", "utf8", "-c", driver)
	python.Stdin = strings.NewReader(string(input))
	output, err := python.CombinedOutput()
	var answers []struct {
		Values []vector
		Labels []string
	}
	if err != nil || json.Unmarshal(output, &answers) != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for i, c := range cases {
		for k, label := range c.labels {
			for pair, values := range c.values {
				if got := answers[i].Values[pair][k]; math.Abs(got-values[k]) > 1e-9*(1+math.Abs(got)) || answers[i].Labels[k] != label {
					t.Fatalf("%s: Python gives %v (%s), and Go %v (%s)", c.Name, got, answers[i].Labels[k], values[k], label)
				}
			}
		}
	}
}

func TestTextAndLaTeX(t *testing.T) {
	const two = `"data":{"points":[[0,0],[3,-4]],"labels":[0,1],"classes":["50% & {x}","\\input"]}`
	for machine, want := range map[string][2]string{
		"line":    {"f(x, y) = 0.24 x − 0.32 y − 1", `f(x, y) &= 0.24\,x - 0.32\,y - 1 \\`},
		"banach":  {"f(p) = 0.2 d(p, (0, 0))\n  − 0.2 d(p, (3, −4))", `&\quad - 0.2\,d(p, (3, -4))`},
		"hilbert": {"f(p) = 0.04 d²(p, (0, 0))\n  − 0.04 d²(p, (3, −4))", `f(p) &= 0.04\,d^2(p, (0, 0))`},
		"nearest": {`f(p) = 0.2 (d(p, 50% & {x}) − d(p, \input))`, `\min_{a \in \text{50\% \& \{x\}}} d(p, a) - \min_{b \in \text{\textbackslash{}input}}`},
	} {
		solved := st.Solve[vector](t, st.New(t, two, st.Method(machine, "l2", "hard")))
		if got := Text(solved.Pairs[0].Model); got != want[0] {
			t.Errorf("%s: got %q", machine, got)
		}
		if got, err := LaTeX(solved.Classifier, solved.Scene.Metric, nil); err != nil || !strings.Contains(got, want[1]) {
			t.Errorf("%s: got %s", machine, got)
		}
	}
	long := &margin.Model[vector]{Machine: margin.Line, W: make(vector, 100), Bias: 2}
	for i := range long.W {
		long.W[i] = 1
	}
	if got := Text(long); !strings.HasSuffix(got, "+ 1 x₃₈\n  + … (62)\n  + 2") {
		t.Errorf("got %s", got)
	}
}
