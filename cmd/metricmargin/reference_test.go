package main

import (
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestReferenceCasesThroughTheFlags(t *testing.T) {
	t.Chdir("../../core/margin/testdata/reference")
	var cases []struct {
		Name, File string
		Args       []string
		Expect     fields
	}
	if err := json.Unmarshal([]byte(content(t, "cases.json")), &cases); err != nil || len(cases) == 0 {
		t.Fatal("no cases:", err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			code := exitNoClassifier
			if status := c.Expect["status"]; status == "separated" || status == nil {
				code = exitOK
			}
			runWith(t.Context(), t, "", slices.Concat([]string{"fit", c.File, "--json"}, c.Args)...).exits(code).has(c.Expect)
		})
	}
}

// The files are other people's, so they are kept beside the repository. The values come
// from LIBSVM, HiGHS and Clarabel.
func TestPublicData(t *testing.T) {
	const folder = "../../../shared/data"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("there is no public data in", folder)
	}
	t.Chdir(folder)
	const promoters = "promoters.data --label 1 --columns 3 --hard"
	for flags, want := range map[string]fields{
		"heart_scale --machine hilbert --metric gaussian --param gamma=0.07 --c 1":                                                      {"objective": 101.855065, "training_errors": 36, "n": 270},
		"heart_scale --metric l1 --c 1":                                                                                                 {"objective": 78.341438},
		"synth.tr --machine hilbert --metric gaussian --param gamma=4 --c 1 --test synth.te":                                            {"objective": 79.468729, "test_errors": 96, "test_n": 1000},
		"synth.tr --c 1 --test synth.te":                                                                                                {"objective": 85.927530, "landmarks": 7, "test_errors": 96},
		"iris.csv --machine hilbert --classes setosa,versicolor --hard":                                                                 {"hull_distance": 1.6351115},
		"penguins.csv --machine line --metric l1 --label species --columns bill_length_mm,bill_depth_mm --classes Adelie,Gentoo --hard": {"hull_distance": 0.8588235, "n": 274},
		"protein_dist.csv --metric precomputed --labels protein_labels.txt --classes HA,HB --hard":                                      {"hull_distance": 1.6175228},
		promoters + " --metric edit":                                                                                                    {"hull_distance": 1.2541656},
		promoters + " --metric hamming --power 0.5 --machine hilbert --cv 106":                                                          {"hull_distance": 1.1651307, "cv_errors": 7},
	} {
		t.Run(flags, func(t *testing.T) {
			o := invoke(t, "", "fit --json "+flags).exits(exitOK)
			got := o.has(want)
			if strings.Contains(flags, "gamma=0.07") && math.Abs(got["bias"].(float64)+0.42647) > 1e-5 {
				t.Errorf("the bias is %v", got["bias"])
			}
			if strings.HasPrefix(flags, "penguins") {
				o.exits(exitOK, "left out for a missing value: 2")
			}
		})
	}
	invoke(t, "", "fit --json --metric edit --machine hilbert "+promoters).exits(exitNoClassifier).has(fields{"status": "not_hilbertian"})
}

// A module of its own can reach nothing internal, so this is what any importer gets.
func TestAnOutsideModuleClassifiesItsOwnType(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	const module = "github.com/metricmargin/metricmargin"
	requirements := strings.Replace(content(t, root+"/go.mod"), module, "example.org/shifts", 1)
	inFolder(t, map[string]string{
		"main.go": content(t, "testdata/outside/main.go"),
		"go.sum":  content(t, root+"/go.sum"),
		"go.mod":  requirements + "\nrequire " + module + " v0.0.0\nreplace " + module + ` => "` + filepath.ToSlash(root) + "\"\n",
	})
	out, err := exec.CommandContext(t.Context(), "go", "run", ".").CombinedOutput()
	if want := "separated, hull distance 600\n23:30 night\n00:30 night\n11:00 day\n"; err != nil || !strings.HasSuffix(string(out), want) {
		t.Errorf("%v: printed %q, want %q", err, out, want)
	}
}
