//go:build js && wasm

// Wasm gives the browser benchmark its cases, and fits them.
package main

import (
	"encoding/binary"
	"syscall/js"

	"github.com/metricmargin/metricmargin/bench/cases"
)

func main() {
	js.Global().Set("bench", map[string]any{
		"names": js.FuncOf(func(js.Value, []js.Value) any {
			var names []any
			for _, c := range cases.All(1) {
				names = append(names, c.String())
			}
			return names
		}),
		"open": js.FuncOf(func(_ js.Value, args []js.Value) any {
			return open(cases.Find(args[0].String(), uint64(args[1].Int())))
		}),
	})
	select {}
}

func open(c cases.Case) map[string]any {
	p := c.Problem()
	var points []any
	for _, x := range p.Points {
		points = append(points, typed("Float64Array", x))
	}
	method := func(call func(args []js.Value) any) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any { return call(args) })
	}
	return map[string]any{
		"points": points, "signs": typed("Float64Array", cases.Signs(p)), "gaussian": c.Metric == "gaussian", "gamma": c.Gamma(),
		"kind": string(c.Margin.Kind), "value": c.Margin.Value, "hardC": cases.HardC,
		"fit": method(func([]js.Value) any {
			_, value, err := c.Fit(p, nil)
			if err != nil {
				panic(err)
			}
			return value
		}),
		"program": method(func(args []js.Value) any {
			v := cases.Variants[args[0].Int()]
			return program(c.Program(v), v)
		}),
		"fromObjective": method(func(args []js.Value) any { return c.FromObjective(args[0].Float()) }),
		"fromMultipliers": method(func(args []js.Value) any {
			support, multipliers := make([]int, args[0].Length()), make([]float64, args[0].Length())
			for k := range support {
				support[k], multipliers[k] = args[0].Index(k).Int(), args[1].Index(k).Float()
			}
			return c.FromMultipliers(support, multipliers)
		}),
	}
}

// program is in the form that the highs package takes.
func program(p cases.Program, v cases.Variant) map[string]any {
	floats := func(values []float64) js.Value { return typed("Float64Array", values) }
	return map[string]any{
		"options": map[string]any{"output_flag": false, "presolve": "off", "solver": v.Solver, "simplex_strategy": v.SimplexStrategy},
		"numCols": len(p.Cost), "numRows": len(p.RowLower), "colCost": floats(p.Cost),
		"colLower": floats(p.ColumnLower), "colUpper": floats(p.ColumnUpper), "rowLower": floats(p.RowLower), "rowUpper": floats(p.RowUpper),
		"matrix": map[string]any{
			"format": "csc", "numCols": len(p.Cost), "numRows": len(p.RowLower),
			"starts": typed("Int32Array", p.Starts), "indices": typed("Int32Array", p.Indices), "values": floats(p.Values),
		},
	}
}

func typed(array string, values any) js.Value {
	data, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		panic(err)
	}
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	return js.Global().Get(array).New(bytes.Get("buffer"))
}
