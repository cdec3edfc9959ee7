package formula

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/metricmargin/metricmargin/core/message"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenNumber
	tokenName
	tokenSymbol
	tokenSuperscript
)

type token struct {
	kind       tokenKind
	text       string // in its plain, lower-case spelling
	value      float64
	start, end int
}

func (t token) fault(m *message.Message) *Error { return NewError(m, t.start, t.end) }

// defines reports whether t is a single equals sign. A double one always compares.
func (t token) defines() bool { return t.text == "=" && t.end == t.start+1 }

// fold maps the many ways of typing a character to one.
func fold(r rune) rune {
	switch {
	case r >= '！' && r <= '～': // as Chinese and Japanese keyboards type them
		r += '!' - '！'
	case r >= '₀' && r <= '₉':
		r += '0' - '₀'
	}
	switch r {
	case '−', '–', '—', '‐', '‑':
		return '-'
	case '×', '·', '⋅', '∗', '•', '∙':
		return '*'
	case '÷', '∕', '⁄':
		return '/'
	case '∣', '│':
		return '|'
	case 'ˆ':
		return '^'
	case 'µ':
		return 'μ'
	case 'ϕ':
		return 'φ'
	case 'ϵ':
		return 'ε'
	case '∆':
		return 'δ'
	case '\u200b', '\ufeff':
		return ' '
	}
	return unicode.ToLower(r)
}

func isDigit(r rune) bool  { return r >= '0' && r <= '9' }
func isLetter(r rune) bool { return r >= 'a' && r <= 'z' }
func isGreek(r rune) bool  { return r >= 'α' && r <= 'ω' }

// lowered returns the ordinary form of a superscript, or 0.
func lowered(r rune) rune {
	if i := slices.Index([]rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻"), r); i >= 0 {
		return rune("0123456789-"[i])
	}
	return 0
}

type lexer struct {
	source []rune
	at     int
}

func (l *lexer) peek(ahead int) rune {
	if l.at+ahead < len(l.source) {
		return fold(l.source[l.at+ahead])
	}
	return -1
}

func (l *lexer) take(accept func(rune) bool) string {
	var text []rune
	for ; accept(l.peek(0)); l.at++ {
		text = append(text, l.peek(0))
	}
	return string(text)
}

func lex(source string) ([]token, *Error) {
	l := lexer{source: []rune(source)}
	var tokens []token
	for {
		l.take(unicode.IsSpace)
		t := token{start: l.at}
		problem := l.read(&t)
		t.end = l.at
		if problem != nil {
			return nil, t.fault(problem)
		}
		if tokens = append(tokens, t); t.kind == tokenEnd {
			return tokens, nil
		}
	}
}

func (l *lexer) read(t *token) *message.Message {
	switch r := l.peek(0); {
	case r < 0:
		return nil
	case isDigit(r) || r == '.':
		t.kind, t.text = tokenNumber, l.number()
	case lowered(r) != 0:
		t.kind, t.text = tokenSuperscript, strings.Map(lowered, l.take(func(r rune) bool { return lowered(r) != 0 }))
	default:
		return l.word(t)
	}
	var err error
	if t.value, err = strconv.ParseFloat(t.text, 64); err != nil {
		return message.New("formula.bad_number", "“{text}” is not a usable number.", "text", string(l.source[t.start:l.at]))
	}
	return nil
}

func (l *lexer) number() string {
	text := l.take(func(r rune) bool { return isDigit(r) || r == '.' })
	if l.peek(0) != 'e' {
		return text
	}
	if next := l.peek(1); isDigit(next) {
		l.at++
		return text + "e" + l.take(isDigit)
	} else if (next == '-' || next == '+') && isDigit(l.peek(2)) {
		l.at += 2
		return text + "e" + string(next) + l.take(isDigit)
	}
	return text
}

// word reads a name or a symbol.
func (l *lexer) word(t *token) *message.Message {
	r, next := l.peek(0), l.peek(1)
	t.kind = tokenName
	if isLetter(r) {
		t.text = strings.ReplaceAll(l.take(func(r rune) bool { return isLetter(r) || isDigit(r) || r == '_' }), "_", "")
		return nil
	}
	if written := l.source[l.at]; (written == 'Δ' || written == '∆') && (next == 'x' || next == 'y') {
		l.at += 2
		t.text = "d" + string(next)
		return nil
	}
	l.at++
	switch {
	case isGreek(r):
		t.text = greek[r-'α']
		return nil
	case r == '√':
		t.text = "sqrt"
		return nil
	}
	t.kind = tokenSymbol
	if pair := slices.Index([]string{"**", "<=", ">=", "==", "!=", "<>"}, string(r)+string(next)); pair >= 0 {
		l.at++
		r = []rune("^≤≥=≠≠")[pair]
	}
	if t.text = string(r); !strings.ContainsRune("+-*/^|,()[]{}<>≤≥=≠", r) {
		return message.New("formula.bad_character", "“{text}” has no meaning in a formula.", "text", string(l.source[t.start]))
	}
	return nil
}
