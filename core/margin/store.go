package margin

import "sync"

// slab is storage for rows of distances. A drag refits many times a second, and
// clearing and collecting fresh memory would cost as much as measuring the rows.
type slab [1 << 15]float64

var slabs = sync.Pool{New: func() any { return new(slab) }}

// store hands out storage that lasts until release.
type store struct {
	held []*slab
	free []float64
}

// take returns n numbers of any value.
func (s *store) take(n int) []float64 {
	if n > len(slab{})/4 {
		return make([]float64, n)
	}
	if len(s.free) < n {
		next, _ := slabs.Get().(*slab)
		s.held, s.free = append(s.held, next), next[:]
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *store) release() {
	for _, held := range s.held {
		slabs.Put(held)
	}
	*s = store{}
}
