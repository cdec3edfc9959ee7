//go:build peers

// Native times metricmargin beside HiGHS and LIBSVM, and prints one JSON record
// for each comparison. Each peer runs in a child process, which can be stopped.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/metricmargin/metricmargin/bench/cases"
	"github.com/metricmargin/metricmargin/core/margin"
)

var (
	only      = flag.String("only", "", "run the cases whose names match")
	seed      = flag.Uint64("seed", 1, "seed of the points")
	limit     = flag.Float64("cap", 60, "stop a peer after this many seconds")
	child     = flag.String("child", "", "run a peer on this case alone")
	variant   = flag.Int("variant", 0, "the child's formulation and options")
	tolerance = flag.Float64("tolerance", 0, "the child's tolerance")
)

// record is one comparison, in seconds. A peer that was stopped has no value.
type record struct {
	Case      string   `json:"case"`
	Peer      string   `json:"peer"`
	Ours      float64  `json:"ours"`
	Theirs    float64  `json:"theirs"`
	Value     float64  `json:"value"`
	PeerValue *float64 `json:"peerValue,omitempty"`
	Variant   int      `json:"variant"`
}

func main() {
	flag.Parse()
	runtime.GOMAXPROCS(1)
	if *child != "" {
		c, run := cases.Find(*child, *seed), libsvm
		if c.Machine == margin.Banach {
			run = highs
		}
		fmt.Println(run(c, *variant, *tolerance))
		return
	}
	out, winners := json.NewEncoder(os.Stdout), map[string]int{}
	for _, c := range cases.All(*seed) {
		if !regexp.MustCompile(*only).MatchString(c.String()) {
			continue
		}
		p, ours := c.Problem(), record{Case: c.String()}
		ours.Ours = measure(func() { _, ours.Value = mustFit(c, p, nil) })
		var records []record
		if c.Machine == margin.Banach {
			records = append(records, race(c, ours, "highs", len(cases.Variants), 0, winners))
		} else {
			records = append(records, race(c, ours, "libsvm", 2, 1e-3, winners), race(c, ours, "libsvm-tight", 2, 1e-7, winners))
		}
		if c.Size <= 1000 {
			records = append(records, refit(c, p))
		}
		for _, r := range records {
			if err := out.Encode(r); err != nil {
				log.Fatal(err)
			}
		}
	}
}

func mustFit(c cases.Case, p margin.Problem[[]float64], warm *margin.Warm) (*margin.Warm, float64) {
	r, value, err := c.Fit(p, warm)
	if err != nil {
		log.Fatal(err)
	}
	return r.Warm, value
}

// refit drags a few points, each by a pointer's step, and compares warm fits with cold ones.
func refit(c cases.Case, p margin.Problem[[]float64]) record {
	r := record{Case: c.String(), Peer: "cold", PeerValue: new(float64)}
	drag := func(warm *margin.Warm, total *float64) {
		q := p
		q.Points, *total = slices.Clone(p.Points), 0
		for step := range 8 {
			i := step * c.Size / 8
			q.Points[i] = slices.Clone(q.Points[i])
			q.Points[i][step%2] += 0.05
			next, value := mustFit(c, q, warm)
			if *total += value; warm != nil {
				warm = next
			}
		}
	}
	warm, _ := mustFit(c, p, nil)
	r.Ours, r.Theirs = measure(func() { drag(warm, &r.Value) })/8, measure(func() { drag(nil, r.PeerValue) })/8
	return r
}

// race returns a peer's fastest variant. The winner at the size below goes first,
// the others get only as long as it took, and none is tried once that is long.
func race(c cases.Case, r record, peer string, variants int, tolerance float64, winners map[string]int) record {
	r.Peer, r.Theirs = peer, *limit
	first := winners[peer+c.Kind()]
	for k := range variants {
		v := (first + k) % variants
		if seconds, value, ok := runChild(c, v, tolerance, r.Theirs); ok && seconds < r.Theirs {
			r.Theirs, r.PeerValue, r.Variant, winners[peer+c.Kind()] = seconds, &value, v, v
		}
		if r.Theirs > 3 {
			break
		}
	}
	return r
}

func runChild(c cases.Case, variant int, tolerance, allowed float64) (seconds, value float64, ok bool) {
	cmd := exec.Command(os.Args[0], "-child", c.String(), fmt.Sprint("-variant=", variant), fmt.Sprint("-tolerance=", tolerance), fmt.Sprint("-seed=", *seed))
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		log.Fatal(err)
	}
	lines := bufio.NewReader(pipe)
	if _, err := lines.ReadString('\n'); err != nil {
		log.Fatalf("%v: the peer did not start: %v", c, err)
	}
	timer := time.AfterFunc(time.Duration((allowed+0.3)*float64(time.Second)), func() { _ = cmd.Process.Kill() })
	_, err = fmt.Fscan(lines, &seconds, &value)
	timer.Stop()
	_ = cmd.Wait() // a stopped peer ends with an error
	return seconds, value, err == nil && !math.IsNaN(value)
}

// ready tells the parent that the child's input is built, so its time starts.
func ready() { fmt.Println("ready") }

// measure returns the mean processor time of a call, collecting garbage included.
func measure(call func()) float64 {
	used := func() float64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			log.Fatal(err)
		}
		return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
	}
	runtime.GC()
	for start, calls := used(), 1.0; ; calls++ {
		call()
		if spent := used() - start; spent > 0.05 {
			return spent / calls
		}
	}
}
