package metric

import "sync"

// rememberLimit is the most points whose distances Remember keeps, in 200 MB.
const rememberLimit = 5000

// Remember returns m with a memory for the distances among points. It pays when
// m is costly, as edit distance is, and many fits measure the same points, as in
// cross-validation. Above 5,000 points it returns m itself.
func Remember[T comparable](m Metric[T], points []T) Metric[T] {
	if len(points) > rememberLimit {
		return m
	}
	r := &remembered[T]{Metric: m, index: make(map[T]int, len(points)), rows: make([]rememberedRow, len(points))}
	for i, p := range points {
		r.index[p] = i
	}
	r.sets.New = func() any { return Bind(m, points) }
	return r
}

type remembered[T comparable] struct {
	Metric[T]
	index map[T]int
	rows  []rememberedRow
	sets  sync.Pool // of all the points
}

type rememberedRow struct {
	once      sync.Once
	distances []float64
}

func (r *remembered[T]) Traits() Traits { return TraitsOf(r.Metric) }

func (r *remembered[T]) Validate(points []T) error { return validateDomain(r.Metric, points) }

func (r *remembered[T]) SquaredError(from T, points []T) []float64 {
	return SquaredError(r.Metric, from, points)
}

func (r *remembered[T]) Bind(points []T) Set[T] {
	s := &rememberedSet[T]{remembered: r, places: make([]int, len(points))}
	s.direct = sync.OnceValue(func() Set[T] { return Bind(r.Metric, points) })
	for i, p := range points {
		place, known := r.index[p]
		if !known {
			return s.direct()
		}
		s.places[i] = place
	}
	return s
}

type rememberedSet[T comparable] struct {
	*remembered[T]
	places []int
	direct func() Set[T]
}

func (s *rememberedSet[T]) Distances(dst []float64, from T) {
	i, known := s.index[from]
	if !known {
		s.direct().Distances(dst, from)
		return
	}
	row := &s.rows[i]
	row.once.Do(func() {
		set := s.sets.Get().(Set[T])
		row.distances = make([]float64, len(s.rows))
		set.Distances(row.distances, from)
		s.sets.Put(set)
	})
	for k, place := range s.places {
		dst[k] = row.distances[place]
	}
}
