package margin

import (
	"container/heap"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/metricmargin/metricmargin/core/internal/vec"
	"github.com/metricmargin/metricmargin/core/message"
	"github.com/metricmargin/metricmargin/core/metric"
)

// The budget of a search over a box.
const (
	boxProbes = 1024 // places tried at first
	boxClimbs = 12   // of those, how many are improved locally
	boxRounds = 24   // times that landmarks are added in one solve
	boxCells  = 4096 // cells measured for the upper bound
	boxGain   = 1e-4 // the least relative gain worth a new landmark
)

// boxSearch probes a box and climbs from the best probes.
type boxSearch struct {
	*landmarkList
	box    Box
	probes [][]float64
	set    metric.Set[[]float64]
}

func newBoxSearch(list *landmarkList) landmarkSearch {
	j := list.job
	s := &boxSearch{landmarkList: list, box: paddedBox(j.points)}
	if given := j.Box; given != nil {
		if err := metric.Validate(metric.L2, [][]float64{j.points[0], given.Min, given.Max}); err != nil {
			j.meter.Fail(message.New("margin.bad_box", "The box needs two finite corners with as many coordinates as the points."))
			return s
		}
		s.box = Box{slices.Clone(given.Min), slices.Clone(given.Max)}
		for k := range given.Min {
			s.box.Min[k], s.box.Max[k] = min(given.Min[k], given.Max[k]), max(given.Min[k], given.Max[k])
		}
	}
	j.box = &s.box
	random := rand.New(rand.NewPCG(1, 2))
	for range boxProbes {
		z := make([]float64, len(s.box.Min))
		for k := range z {
			// Overshooting puts some probes on the faces, where extremes often are.
			z[k] = s.clamp(k, s.box.Min[k]+(1.1*random.Float64()-0.05)*(s.box.Max[k]-s.box.Min[k]))
		}
		if s.usable(z) {
			s.probes = append(s.probes, z)
		}
	}
	s.set = metric.Bind(j.Metric, s.probes)
	return s
}

// paddedBox reaches half the points' largest extent beyond them on every side.
func paddedBox(points [][]float64) Box {
	axes, centre := centredAxes(points)
	var pad float64
	for _, axis := range axes {
		pad = max(pad, vec.MaxAbs(axis))
	}
	var box Box
	for k, axis := range axes {
		reach := vec.MaxAbs(axis) + pad
		box.Min, box.Max = append(box.Min, centre[k]-reach), append(box.Max, centre[k]+reach)
	}
	return box
}

func (s *boxSearch) clamp(k int, x float64) float64 { return min(max(x, s.box.Min[k]), s.box.Max[k]) }

func (s *boxSearch) usable(z []float64) bool {
	return metric.Validate(s.job.Metric, [][]float64{z}) == nil
}

// sumAt returns a function for g over the given points. It is NaN wherever a
// distance is not a finite, non-negative number.
func (s *boxSearch) sumAt(points []int, u []float64) func(z []float64) float64 {
	set, weights, row := metric.Bind(s.job.Metric, vec.Pick(s.job.points, points)), vec.Pick(u, points), make([]float64, len(points))
	return func(z []float64) float64 {
		if !s.job.meter.Spend(8*len(row)+100) || !s.usable(z) {
			return math.NaN()
		}
		set.Distances(row, z)
		if sum := vec.Dot(weights, row); !math.IsInf(sum, 0) && !slices.ContainsFunc(row, func(d float64) bool { return d < 0 }) {
			return sum
		}
		return math.NaN()
	}
}

func (s *boxSearch) start() func(u []float64, bound float64) []int {
	rounds := 0
	return func(u []float64, bound float64) (found []int) {
		if rounds++; rounds > boxRounds || len(s.probes) == 0 {
			return nil
		}
		support := nonZero(u)
		sums, row := make([]float64, len(s.probes)), make([]float64, len(s.probes))
		for _, i := range support {
			s.set.Distances(row, s.job.points[i])
			vec.AddScaled(sums, u[i], row)
			s.job.meter.Spend(8 * len(row))
		}
		// The best probe of each batch, so that the climbs do not all share one hill.
		g, everywhere := s.sumAt(support, u), s.sumAt(vec.Indices(len(u)), u)
		for from, size := 0, len(sums)/boxClimbs+1; from < len(sums); from += size {
			best := from
			for k := from; k < min(from+size, len(sums)); k++ {
				if math.Abs(sums[k]) > math.Abs(sums[best]) || math.IsNaN(sums[best]) {
					best = k
				}
			}
			if z := s.climb(s.probes[best], g); math.Abs(everywhere(z)) > bound*(1+boxGain) {
				found = append(found, s.add(z))
			}
		}
		return found
	}
}

// climb is a compass search for a larger |g|.
func (s *boxSearch) climb(from []float64, g func([]float64) float64) []float64 {
	z := slices.Clone(from)
	height := math.Abs(g(z))
	for step, sweeps := 1.0/16, 0; step > 1.0/2048 && sweeps < 40; sweeps++ {
		before := height
		for k := range z {
			for _, side := range []float64{1, -1} {
				old := z[k]
				z[k] = s.clamp(k, old+side*step*(s.box.Max[k]-s.box.Min[k]))
				if trial := math.Abs(g(z)); trial > height {
					height = trial
					break
				}
				z[k] = old
			}
		}
		if height == before {
			step /= 2
		}
	}
	return z
}

func (s *boxSearch) bound(u []float64, reached float64) float64 {
	bound := s.transportCost(u)
	if dim := len(s.box.Min); s.job.traits.ConvexBalls && dim <= 4 {
		bound = min(bound, s.subdivide(u, reached))
	}
	return max(bound, reached)
}

// transportCost moves the positive weights onto the negative ones, nearest
// first. By the triangle inequality no landmark anywhere can see more than it costs.
func (s *boxSearch) transportCost(u []float64) (cost float64) {
	var sinks []int
	for i, weight := range u {
		if weight < 0 {
			sinks = append(sinks, i)
		}
	}
	room, items := make([]float64, len(u)), make([]vec.Keyed, 0, len(sinks))
	vec.AddScaled(room, -1, u)
	for i, weight := range u {
		if weight <= 0 {
			continue
		}
		row := s.job.among.glance(i)
		items = items[:0]
		for _, k := range sinks {
			if room[k] > 0 {
				items = append(items, vec.Keyed{Key: row[k], Index: k})
			}
		}
		for ; weight > 0 && len(items) > 0; items = items[1:] {
			vec.Select(items, 0)
			moved := min(weight, room[items[0].Index])
			room[items[0].Index] -= moved
			weight, cost = weight-moved, cost+moved*items[0].Key
		}
	}
	return cost
}

// cell is part of the box, with an upper bound on |g| in it.
type cell struct {
	Box
	bound float64
}

type cells []cell

func (c *cells) Len() int           { return len(*c) }
func (c *cells) Less(a, b int) bool { return (*c)[a].bound > (*c)[b].bound }
func (c *cells) Swap(a, b int)      { (*c)[a], (*c)[b] = (*c)[b], (*c)[a] }
func (c *cells) Push(x any)         { pushed, _ := x.(cell); *c = append(*c, pushed) }
func (c *cells) Pop() any           { last := (*c)[len(*c)-1]; *c = (*c)[:len(*c)-1]; return last }

// subdivide bounds |g| by halving the most promising cell. g changes by at most
// Σ|u| for each unit of distance, and a convex ball that holds a cell's corners
// holds the cell.
func (s *boxSearch) subdivide(u []float64, reached float64) float64 {
	g, slope := s.sumAt(nonZero(u), u), metric.L1.Distance(u, make([]float64, len(u)))
	centre, corner := make([]float64, len(s.box.Min)), make([]float64, len(s.box.Min))
	measure := func(b Box) cell {
		var radius float64
		for k := range centre {
			centre[k] = b.Min[k]/2 + b.Max[k]/2
		}
		for bits := range 1 << len(centre) {
			for k := range corner {
				corner[k] = [2]float64{b.Min[k], b.Max[k]}[bits>>k&1]
			}
			radius = max(radius, s.job.Metric.Distance(centre, corner))
		}
		if bound := math.Abs(g(centre)) + slope*radius; !math.IsNaN(bound) {
			return cell{b, bound}
		}
		return cell{b, math.Inf(1)}
	}
	open := &cells{measure(s.box)}
	for count := 0; count < boxCells && (*open)[0].bound > reached; count += 2 {
		widest, _ := heap.Pop(open).(cell)
		axis := 0
		for k := range centre {
			if widest.Max[k]-widest.Min[k] > widest.Max[axis]-widest.Min[axis] {
				axis = k
			}
		}
		lower, upper := Box{widest.Min, slices.Clone(widest.Max)}, Box{slices.Clone(widest.Min), widest.Max}
		lower.Max[axis] = widest.Min[axis]/2 + widest.Max[axis]/2
		upper.Min[axis] = lower.Max[axis]
		heap.Push(open, measure(lower))
		heap.Push(open, measure(upper))
	}
	return (*open)[0].bound
}
