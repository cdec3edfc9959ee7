package formula

import (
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

// arguments prints what a function applies to. The parser nests the arguments of
// min, max and hypot in pairs, and here they are one list again.
func (n *node) arguments(show func(*node) string, comma string) string {
	args := make([]string, len(n.args))
	for i, arg := range n.args {
		if i == 0 && arg.op == n.op && functions[n.op].arity == many {
			args[i] = arg.arguments(show, comma)
		} else {
			args[i] = show(arg)
		}
	}
	return strings.Join(args, comma)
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
	return functions[n.op].name + "(" + n.arguments(plain, ", ") + ")"
}
