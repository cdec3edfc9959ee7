package formula

import (
	"math"
	"strconv"
	"strings"
)

// How tightly an expression binds, from loosest to tightest.
const (
	bindsComparison = iota
	bindsSum
	bindsProduct
	bindsSign
	bindsPower
	bindsAtom
)

func (n *node) binds() int {
	switch {
	case n.op >= opLess && n.op <= opUnequal:
		return bindsComparison
	case n.op == opAdd || n.op == opSub:
		return bindsSum
	case n.op == opMul || n.op == opDiv:
		return bindsProduct
	case n.op == opNeg:
		return bindsSign
	case n.op == opPow:
		return bindsPower
	}
	return bindsAtom
}

// infix holds the operators from opAdd on, in plain text and in LaTeX.
var infix = [...][2]string{{" + ", " + "}, {" - ", " - "}, {"*", `\,`}, {"/"}, {"^"},
	{" < ", " < "}, {" <= ", ` \le `}, {" > ", " > "}, {" >= ", ` \ge `}, {" == ", " = "}, {" != ", ` \ne `}}

// operands prints both sides of an infix node, with the brackets that keep the tree as it is.
func (n *node) operands(show func(*node) string, opening, closing string) (left, right string) {
	needs := [2]int{n.binds(), n.binds() + 1}
	if n.op == opPow {
		needs = [2]int{bindsAtom, bindsSign}
	} else if n.binds() == bindsComparison {
		needs[0]++
	}
	return bracket(n.args[0], needs[0], show, opening, closing), bracket(n.args[1], needs[1], show, opening, closing)
}

func bracket(n *node, needs int, show func(*node) string, opening, closing string) string {
	if n.binds() < needs {
		return opening + show(n) + closing
	}
	return show(n)
}

func (n *node) arguments(show func(*node) string) string {
	args := make([]string, len(n.args))
	for i, arg := range n.args {
		args[i] = show(arg)
	}
	return strings.Join(args, ", ")
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// String returns e in plain ASCII, which Parse reads back as the same formula.
func (e *Expr) String() string { return plain(e.root) }

func plain(n *node) string {
	switch {
	case n.op == opNumber:
		return decimal(n.value)
	case n.op == opPi:
		return "pi"
	case len(n.args) == 0:
		return n.name
	case n.op == opNeg:
		return "-" + bracket(n.args[0], bindsSign, plain, "(", ")")
	case n.op < opIf:
		left, right := n.operands(plain, "(", ")")
		return left + infix[n.op-opAdd][0] + right
	}
	return functions[n.op].name + "(" + n.arguments(plain) + ")"
}

// Python returns e as a Python expression in x1, y1, x2, y2, dx and dy, with
// the parameters' values written in. It needs the module math.
func (e *Expr) Python(params map[string]float64) string {
	var python func(n *node) string
	python = func(n *node) string {
		switch n.op {
		case opPi:
			return "math.pi"
		case opVariable:
			return n.name
		case opNumber:
			return decimal(n.value)
		case opParam:
			if math.Signbit(params[n.name]) {
				return "(" + decimal(params[n.name]) + ")"
			}
			return decimal(params[n.name])
		case opNeg:
			return "-" + bracket(n.args[0], bindsSign, python, "(", ")")
		case opIf:
			return "(" + python(n.args[1]) + " if " + python(n.args[0]) + " else " + python(n.args[2]) + ")"
		case opSign:
			return "(lambda t: (t > 0) - (t < 0))(" + python(n.args[0]) + ")"
		case opPow:
			left, right := n.operands(python, "(", ")")
			return left + "**" + right
		case opAbs, opMin, opMax, opRound:
			return functions[n.op].name + "(" + n.arguments(python) + ")"
		default:
			if n.op > opIf {
				return "math." + functions[n.op].name + "(" + n.arguments(python) + ")"
			}
			left, right := n.operands(python, "(", ")")
			return left + infix[n.op-opAdd][0] + right
		}
	}
	return python(e.root)
}

// LaTeX returns e for math mode, with amsmath.
func (e *Expr) LaTeX() string { return latex(e.root) }

// NumberLaTeX writes x with a power of ten in place of an e.
func NumberLaTeX(x float64) string {
	mantissa, exponent, found := strings.Cut(decimal(x), "e")
	if power, err := strconv.Atoi(exponent); found && err == nil {
		return mantissa + `\cdot 10^{` + strconv.Itoa(power) + "}"
	}
	return mantissa
}

// ParamLaTeX writes a parameter's name.
func ParamLaTeX(name string) string {
	switch {
	case name == "omicron":
		return "o"
	case Symbol(name) != name:
		return `\` + name
	case len(name) > 1:
		return `\mathrm{` + name + "}"
	}
	return name
}

const leftParen, rightParen = `\left(`, `\right)`

func latex(n *node) string {
	switch n.op {
	case opNumber:
		if text := NumberLaTeX(n.value); !strings.Contains(text, "^") {
			return text
		}
		return "(" + NumberLaTeX(n.value) + ")"
	case opPi:
		return `\pi`
	case opParam:
		return ParamLaTeX(n.name)
	case opVariable:
		if n.name[0] == 'd' {
			return `\Delta ` + n.name[1:]
		}
		return n.name[:1] + "_" + n.name[1:]
	case opNeg:
		return "-" + bracket(n.args[0], bindsProduct, latex, leftParen, rightParen)
	case opDiv:
		return `\frac{` + latex(n.args[0]) + "}{" + latex(n.args[1]) + "}"
	case opPow:
		return "{" + bracket(n.args[0], bindsAtom, latex, leftParen, rightParen) + "}^{" + latex(n.args[1]) + "}"
	case opAbs:
		return `\left|` + latex(n.args[0]) + `\right|`
	case opSqrt:
		return `\sqrt{` + latex(n.args[0]) + "}"
	case opIf:
		return `\begin{cases}` + latex(n.args[1]) + ` & \text{if } ` + latex(n.args[0]) + ` \\ ` + latex(n.args[2]) + ` & \text{otherwise}\end{cases}`
	default:
		if n.op > opIf {
			return `\operatorname{` + functions[n.op].name + "}" + leftParen + n.arguments(latex) + rightParen
		}
		left, right := n.operands(latex, leftParen, rightParen)
		if n.args[1].op == opNeg && n.binds() != bindsComparison {
			right = leftParen + right + rightParen
		}
		if n.op == opMul && isDigit(rune(strings.TrimLeft(right, "{")[0])) {
			return left + ` \cdot ` + right
		}
		return left + infix[n.op-opAdd][1] + right
	}
}
