package main

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/metricmargin/metricmargin/core/scene"
)

// kernelFiles writes training and test points as coordinates, and as rows of the kernel (1 + x·y)².
func kernelFiles(format string) map[string]string {
	const training, all = 16, 28
	point := func(i int) (x, y float64, label string) {
		x, y = 2*math.Sin(float64(7*i)), 2*math.Cos(float64(3*i))
		return x, y, map[bool]string{true: "in", false: "out"}[x*x+y*y < 4]
	}
	k := func(i, j int) string {
		x1, y1, _ := point(i)
		x2, y2, _ := point(j)
		base := 1 + x1*x2 + y1*y2
		return fmt.Sprintf(format, base*base)
	}
	files := map[string]string{}
	for j := range training {
		files["self.csv"] += fmt.Sprintf("%d,", j)
	}
	files["self.csv"] += "self,label\n"
	for i := range all {
		x, y, label := point(i)
		var row, pairs string
		for j := range training {
			row, pairs = row+k(i, j)+",", pairs+fmt.Sprintf(" %d:%s", j+1, k(i, j))
		}
		name, serial := "train", fmt.Sprint(i+1)
		if i >= training {
			name, serial = "test", "?"
			files["self.csv"] += row + k(i, i) + "," + label + "\n"
		}
		files[name+".xy"] += fmt.Sprintf("%v,%v,%s\n", x, y, label)
		files[name+".csv"] += row + label + "\n"
		files[name+".svm"] += label + " 0:" + serial + pairs + "\n"
	}
	return files
}

func TestAKernelMatrixGivesWhatItsKernelGives(t *testing.T) {
	inFolder(t, kernelFiles("%v"))
	const polynomial = " --metric polynomial --param gamma=1,coef=1,degree=2"
	for _, c := range []struct{ train, test, flags string }{
		{"train.csv", "test.csv", "--machine hilbert --c 1"},
		{"train.svm", "test.svm", "--machine hilbert --hard"},
		{"train.csv", "self.csv", "--machine banach --hard"},
		{"train.svm", "self.csv", "--machine hilbert --power 0.5 --hard"},
		{"train.csv", "self.csv", "--machine nearest"},
	} {
		flags := " --json --cv 16 -o m.json " + c.flags
		want := invoke(t, "", "fit train.xy --test test.xy"+flags+polynomial).exits(exitOK).has(nil)
		labels := invoke(t, "", "predict m.json test.xy").exits(exitOK).out
		own := invoke(t, "", "predict m.json train.xy").exits(exitOK).out
		invoke(t, "", "fit "+c.train+" --kernel precomputed --test "+c.test+flags).exits(exitOK).
			has(fields{"hull_distance": want["hull_distance"], "cv_errors": want["cv_errors"], "test_errors": want["test_errors"], "test_n": 12})
		invoke(t, "", "predict m.json "+c.test).prints(labels)
		invoke(t, "", "predict m.json "+c.train).prints(own)
	}
	invoke(t, "", "predict m.json test.csv").exits(exitBadInput, "k(x,x)", "--machine hilbert")
	invoke(t, "", "fit train.csv --kernel precomputed --test test.csv").exits(exitBadInput, "k(x,x)")
	invoke(t, "", "compare train.svm --kernel precomputed --cv 2").exits(exitOK, "hilbert", "banach")
}

// The kernel has rank 6, so rounding it leaves negative eigenvalues among 16 points.
func TestTheRoundingOfAKernelIsNoRefutation(t *testing.T) {
	inFolder(t, kernelFiles("%.2f"))
	invoke(t, "", "check train.csv --kernel precomputed").exits(exitOK, "Hilbertian: yes", "up to rounding")
	invoke(t, "", "fit train.csv --kernel precomputed --machine hilbert --c 1").exits(exitOK, "clipped")
	link := invoke(t, "", "link train.csv --kernel precomputed").exits(exitOK).out
	_, fragment, _ := strings.Cut(strings.TrimSpace(link), "#")
	if s, err := scene.DecodeLink(fragment); err != nil || !s.Data.Induced || s.Data.Rounding != 0.005 {
		t.Errorf("the link holds %+v, %v", s, err)
	}
	invoke(t, "1,0.91,0.11\n0.91,1,0.91\n0.11,0.91,1\n", "check - --kernel precomputed").exits(exitOK, "Hilbertian: no")
	invoke(t, matrix, "check - --kernel precomputed").exits(exitBadInput, "Line 2", "is -2", "--metric precomputed")
}

func TestOtherNamesAreNotTakenByPlace(t *testing.T) {
	inFolder(t, map[string]string{"p.csv": corner})
	invoke(t, "v,u,label\n2,0,a\n", "fit p.csv --test -").exits(exitBadInput, "“x”", "same header")
	invoke(t, "v,u\n2,0\n", "fit p.csv --landmarks -").exits(exitBadInput, "“x”", "same header")
	invoke(t, "", "fit p.csv --machine line -o m.json").exits(exitOK)
	invoke(t, "v,u\n0,0\n9,9\n", "predict m.json - --columns u,v").prints("a\nb\n")
}
