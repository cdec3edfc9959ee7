package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/metricmargin/metricmargin/core/dataset"
	"github.com/metricmargin/metricmargin/core/formula"
	"github.com/metricmargin/metricmargin/core/margin"
	"github.com/metricmargin/metricmargin/core/metric"
)

// metricFlags choose the distance.
type metricFlags struct {
	flags                   *pflag.FlagSet
	name, kernel            string
	params, walls, vertices []string
	power                   float64
	standardise             bool
}

func (f *metricFlags) add(flags *pflag.FlagSet) {
	f.flags = flags
	flags.StringVar(&f.name, "metric", "", "the distance: a `NAME|FORMULA` (default l2, or precomputed for a matrix)")
	flags.StringVar(&f.kernel, "kernel", "", "use the distance that the kernel `FORMULA` induces; precomputed for a matrix of kernel values or similarities")
	flags.StringSliceVar(&f.params, "param", nil, "set a parameter of the metric, as `NAME=VALUE`; may be repeated")
	flags.Float64Var(&f.power, "power", 0, "raise the distance to the power `S`")
	flags.StringArrayVar(&f.walls, "wall", nil, "a wall `X1,Y1,X2,Y2` of the metric walls; may be repeated")
	flags.StringArrayVar(&f.vertices, "vertex", nil, "a corner `X,Y` of the unit ball of the metric polygon; may be repeated")
	flags.BoolVar(&f.standardise, "standardise", false, "give each column mean 0 and variance 1")
}

func (f *metricFlags) spec() (metric.Spec, error) {
	spec := metric.Spec{Metric: f.name, Kernel: f.kernel, Power: f.power}
	switch {
	case f.name != "" && f.kernel != "":
		return spec, errors.New("give --metric or --kernel, not both")
	case f.flags.Changed("metric") && strings.TrimSpace(f.name) == "", f.flags.Changed("kernel") && strings.TrimSpace(f.kernel) == "":
		return spec, errors.New("the metric is empty")
	case f.flags.Changed("power") && !(f.power > 0):
		return spec, errors.New("--power must be above 0")
	case f.walls != nil && spec.Name() != "walls":
		return spec, errors.New("--wall needs --metric walls")
	case f.vertices != nil && spec.Name() != "polygon":
		return spec, errors.New("--vertex needs --metric polygon")
	}
	if f.isKernelMatrix() {
		spec.Metric, spec.Kernel = precomputed, ""
	}
	for _, param := range f.params {
		name, text, _ := strings.Cut(param, "=")
		value, err := numbers(text, 1)
		if err != nil {
			return spec, fmt.Errorf("--param takes NAME=VALUE, such as gamma=0.5, not %q", param)
		}
		if spec.Params == nil {
			spec.Params = make(map[string]float64)
		}
		spec.Params[strings.TrimSpace(name)] = value[0]
	}
	for _, wall := range f.walls {
		ends, err := numbers(wall, 4)
		if err != nil {
			return spec, fmt.Errorf("--wall: %w", err)
		}
		spec.Walls = append(spec.Walls, [4]float64(ends))
	}
	for _, vertex := range f.vertices {
		at, err := numbers(vertex, 2)
		if err != nil {
			return spec, fmt.Errorf("--vertex: %w", err)
		}
		spec.Polygon = append(spec.Polygon, [2]float64(at))
	}
	return spec, pointedAt(spec.CheckParams(), spec.Metric+spec.Kernel)
}

const precomputed = "precomputed"

// isKernelMatrix is true if the file holds kernel values. The reader turns them into distances.
func (f *metricFlags) isKernelMatrix() bool {
	return strings.EqualFold(strings.TrimSpace(f.kernel), precomputed)
}

// pointedAt shows where in its text a formula's error lies.
func pointedAt(err error, text string) error {
	if mistake, ok := errors.AsType[*formula.Error](err); ok {
		return fmt.Errorf("%w\n  %s\n  %s%s", err, text, strings.Repeat(" ", mistake.Start), strings.Repeat("^", max(mistake.End-mistake.Start, 1)))
	}
	return err
}

// metricHelp lists the gallery.
func metricHelp() string {
	var s sheet
	for _, entry := range metric.Gallery() {
		var defaults []string
		for _, p := range entry.Parameters {
			defaults = append(defaults, fmt.Sprintf("%s=%g", p.Name, p.Value))
		}
		s.add("  "+entry.Name, entry.Title.Text, strings.Join(defaults, " "))
	}
	return "Metrics, with their parameters' defaults:\n" + s.String() + `
In the plane a metric may also be a formula over x1 y1 x2 y2 dx dy, such as
'sqrt(dx^2 + a dy^2)'; other letters are parameters.`
}

func numbers(list string, count int) ([]float64, error) {
	var values []float64
	parts := strings.Split(list, ",")
	for _, part := range parts {
		if x, err := strconv.ParseFloat(strings.TrimSpace(part), 64); err == nil && math.Abs(x) <= math.MaxFloat64 {
			values = append(values, x)
		}
	}
	if len(values) != count || len(parts) != count {
		return nil, fmt.Errorf("%q is not %d numbers with commas between them", list, count)
	}
	return values, nil
}

// kindFor returns the kind of file that a metric measures, or "" if none was chosen.
func (f *metricFlags) kindFor(spec metric.Spec) dataset.Kind {
	switch {
	case f.isKernelMatrix():
		return dataset.Kernel
	case spec.Metric == "" && spec.Kernel == "":
		return ""
	case spec.Domain() == metric.OnStrings:
		return dataset.Strings
	case spec.Domain() == metric.OnMatrix:
		return dataset.Matrix
	}
	return dataset.Vectors
}

// machineFlags choose the machine and its margin.
type machineFlags struct {
	flags   *pflag.FlagSet
	machine string
	hard    bool
	nu, c   float64
}

func (f *machineFlags) add(flags *pflag.FlagSet, machine margin.Machine) {
	f.flags = flags
	flags.StringVar(&f.machine, "machine", string(machine), "the machine's `NAME`: line, hilbert, banach or nearest")
	flags.BoolVar(&f.hard, "hard", false, "allow no point inside the margin (default: the softness is chosen)")
	flags.Float64Var(&f.nu, "nu", 0, "shrink the hulls, so that about the share `V` of the points may be inside the margin")
	flags.Float64Var(&f.c, "c", 0, "charge `V` for each unit of hinge loss")
}

func (f *machineFlags) choice() (margin.Machine, margin.Margin, error) {
	machine := margin.Machine(strings.ToLower(f.machine))
	if !slices.Contains([]margin.Machine{margin.Line, margin.Hilbert, margin.Banach, margin.Nearest}, machine) && (machine != "" || f.flags.Changed("machine")) {
		return "", margin.Auto(), fmt.Errorf("--machine is line, hilbert, banach or nearest, not %q", f.machine)
	}
	var chosen []margin.Margin
	if f.hard {
		chosen = append(chosen, margin.Hard())
	}
	if f.flags.Changed("nu") {
		chosen = append(chosen, margin.Nu(f.nu))
	}
	if f.flags.Changed("c") {
		chosen = append(chosen, margin.C(f.c))
	}
	if len(chosen) > 1 {
		return "", margin.Auto(), errors.New("give only one of --hard, --nu and --c")
	}
	return machine, append(chosen, margin.Auto())[0], nil
}
