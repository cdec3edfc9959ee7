package formula

import "math"

type op uint8

const (
	opNumber op = iota
	opVariable
	opParam
	opPi

	opNeg
	opAdd
	opSub
	opMul
	opDiv
	opPow
	opLess
	opLessEqual
	opGreater
	opGreaterEqual
	opEqual
	opUnequal

	opIf
	opMin
	opMax
	opHypot
	opAtan2
	opAbs
	opSqrt
	opExp
	opLog
	opSin
	opCos
	opTan
	opAsin
	opAcos
	opAtan
	opSinh
	opCosh
	opTanh
	opAsinh
	opAcosh
	opAtanh
	opFloor
	opCeil
	opRound
	opSign

	// The compiler alone makes the rest. Below, a and b are slices and s, t, v, w scalars.
	opBroadcast   // s
	opScale       // a·w
	opOffset      // s − a
	opAffine      // s + a·w
	opOver        // a/s
	opExpScaled   // exp(a·s)
	opPowScalar   // a^s
	opSumAbs      // v|s − a| + w|t − b|
	opSumSquares  // v(s − a)² + w(t − b)²
	opSumLinear   // v(s − a) + w(t − b)
	opRootSquares // √(v(s − a)² + w(t − b)²)
	opMix         // v·a + w·b
	opMaxAbs      // max(|s − a|, |t − b|)
	opHypotAbout  // hypot(s − a, t − b)
	opCount
)

// function describes an operation that is called by name.
type function struct {
	name  string
	arity int                   // many means two or more
	plain func(float64) float64 // for those without a loop of their own
}

const many = -1

// functions is indexed by op, and never written.
var functions = [opCount]function{
	opIf: {"if", 3, nil}, opMin: {"min", many, nil}, opMax: {"max", many, nil}, opHypot: {"hypot", many, nil},
	opAtan2: {"atan2", 2, nil}, opPow: {"pow", 2, nil},
	opAbs: {"abs", 1, nil}, opSqrt: {"sqrt", 1, nil}, opExp: {"exp", 1, nil}, opLog: {"log", 1, math.Log},
	opSin: {"sin", 1, math.Sin}, opCos: {"cos", 1, math.Cos}, opTan: {"tan", 1, math.Tan},
	opAsin: {"asin", 1, math.Asin}, opAcos: {"acos", 1, math.Acos}, opAtan: {"atan", 1, math.Atan},
	opSinh: {"sinh", 1, math.Sinh}, opCosh: {"cosh", 1, math.Cosh}, opTanh: {"tanh", 1, math.Tanh},
	opAsinh: {"asinh", 1, math.Asinh}, opAcosh: {"acosh", 1, math.Acosh}, opAtanh: {"atanh", 1, math.Atanh},
	opFloor: {"floor", 1, math.Floor}, opCeil: {"ceil", 1, math.Ceil}, opRound: {"round", 1, nil}, opSign: {"sign", 1, sign},
}

func sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}
