package simplex

import "math"

// ratioTest steps along the dual edge through as many breakpoints as improve the
// objective. It returns those passed, and the one to enter the basis.
func (p *Problem) ratioTest(out violation, noise float64) (passed []breakpoint, in breakpoint, found bool) {
	// Steps change slowly, and a limit keeps most columns off the list.
	for _, limit := range [...]float64{3 * p.lastStep, 30 * p.lastStep, math.MaxFloat64} {
		list := p.collect(out, limit, noise)
		stop, found := longStep(list, out.size)
		if !found {
			continue
		}
		in = p.steadiest(list[stop:])
		p.lastStep = max(in.step, 0.7*p.lastStep)
		return list[:stop], in, true
	}
	return nil, in, false
}

// collect lists the breakpoints up to limit.
func (p *Problem) collect(out violation, limit, noise float64) []breakpoint {
	list := p.breakpoints[:0]
	entries, reduced, reach := p.entries[:len(p.side)], p.Reduced[:len(p.side)], limit*out.direction
	for j, side := range p.side {
		if side*(reduced[j]-reach*entries[j]) < 0 {
			if rate := side * out.direction * entries[j]; rate > noise {
				list = append(list, breakpoint{side * reduced[j] / rate, rate, rate * (p.Hi[j] - p.Lo[j]), int32(j), -1})
			}
		}
	}
	for l, r := range p.active {
		if rate := r.side * out.direction * p.rho[l]; r.Lo < r.Hi && rate > noise && r.side*r.Dual < limit*rate {
			list = append(list, breakpoint{r.side * r.Dual / rate, rate, rate * (r.Hi - r.Lo), -1, int32(l)})
		}
	}
	p.breakpoints = list
	return list
}

// longStep reorders list so that the breakpoints before stop can all be passed
// with some violation left, and list[stop] is the next. It is a weighted quickselect.
func longStep(list []breakpoint, violation float64) (stop int, found bool) {
	violation *= 1 - 1e-9 // a row that all the flips would only just satisfy still needs a pivot
	if len(list) == 0 {
		return 0, false
	}
	// Most steps stop at the first breakpoint.
	first := 0
	for i := range list {
		if list[i].step < list[first].step {
			first = i
		}
	}
	if list[0], list[first] = list[first], list[0]; list[0].relief >= violation {
		return 0, true
	}
	for lo, hi := 0, len(list); lo < hi; {
		pivot := list[(lo+hi)/2].step
		less, more := lo, hi
		var relief float64
		for i := lo; i < more; {
			switch {
			case list[i].step < pivot:
				relief += list[i].relief
				list[i], list[less] = list[less], list[i]
				less++
				i++
			case list[i].step > pivot:
				more--
				list[i], list[more] = list[more], list[i]
			default:
				i++
			}
		}
		if relief >= violation {
			hi, found = less, true
			continue
		}
		violation -= relief
		for lo = less; lo < more; lo++ {
			if violation -= list[lo].relief; violation <= 0 {
				return lo, true
			}
		}
		stop = lo
	}
	return stop, found
}

// steadiest is Harris's test: of the breakpoints that tie with the first within
// the tolerance, it takes the largest pivot.
func (p *Problem) steadiest(list []breakpoint) breakpoint {
	tolerance := p.DualTolerance() / 4
	reach := math.Inf(1)
	for i := range list {
		if b := &list[i]; b.step < reach {
			reach = min(reach, max(b.step, 0)+tolerance/b.rate)
		}
	}
	best := list[0]
	for _, b := range list[1:] {
		if b.step <= reach && b.rate > best.rate {
			best = b
		}
	}
	return best
}
