package metric

import (
	"strconv"
	"strings"

	"github.com/metricmargin/metricmargin/core/formula"
	"github.com/metricmargin/metricmargin/core/message"
)

// Title names s for a legend: its name in the Gallery, or its formula.
func (s Spec) Title() *message.Message {
	if entry := entryNamed(s.Name()); entry != nil {
		return entry.Title
	}
	text := s.Metric
	if s.Kernel != "" {
		text = s.Kernel
	}
	if heading, rest, _ := strings.Cut(text, "="); strings.Contains("d k D K", strings.TrimSpace(heading)) && rest != "" {
		text = rest
	}
	if s.Kernel != "" {
		return message.New("metric.typed_kernel", "k = {formula}", "formula", strings.TrimSpace(text))
	}
	return message.New("metric.typed", "d = {formula}", "formula", strings.TrimSpace(text))
}

// Settings lists the parameters and the power in symbols, such as "γ = 0.5, d^0.8".
func (s Spec) Settings() string {
	var parts []string
	for _, p := range s.Parameters() {
		parts = append(parts, formula.Symbol(p.Name)+" = "+strconv.FormatFloat(p.Value, 'g', 4, 64))
	}
	if s.power() != 1 {
		parts = append(parts, "d^"+brief(s.Power))
	}
	return strings.Join(parts, ", ")
}
