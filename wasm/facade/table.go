package facade

import "github.com/metricmargin/metricmargin/core/metric"

type vector = []float64

// Live returns the operations of wasm/solver, which the first picture waits for.
// They take planar scenes only. Whatever they reach adds to that download.
func Live() Table {
	return Table{
		"hello":      Op(hello),
		"solve":      Op(solvePlane),
		"value":      Op(value),
		"choices":    Op(choices[vector]),
		"change":     Op(change[vector]),
		"balls":      Op(balls),
		"encodeLink": Op(encodeLink),
		"decodeLink": Op(decodeLink),
		"readScene":  Op(readScene),
	}
}

// Tools returns the operations of wasm/tools, which loads when first needed. They
// take any scene.
func Tools() Table {
	t := Live()
	t["choices"] = ByKind(Op(choices[vector]), Op(choices[string]), Op(choices[metric.Row]))
	t["change"] = Op(changeAny)
	return t
}
