// Package message carries errors and notes that people read. Each has a stable
// code and named arguments beside its English text, so that a user interface
// can translate it.
package message

import (
	"fmt"
	"strconv"
	"strings"
)

// Message is a sentence for a person. It implements error.
type Message struct {
	Code string            `json:"code"`
	Text string            `json:"text"` // English, with the arguments filled in
	Args map[string]string `json:"args,omitempty"`
}

// New fills each {name} in template from args, which alternate names and
// values. Code and template must be string literals: the translation test
// reads them from the source.
func New(code, template string, args ...any) *Message {
	m := &Message{Code: code, Args: make(map[string]string, len(args)/2)}
	var replacements []string
	for i := 0; i+1 < len(args); i += 2 {
		name, value := fmt.Sprint(args[i]), fmt.Sprint(args[i+1])
		m.Args[name] = value
		replacements = append(replacements, "{"+name+"}", value)
	}
	m.Text = strings.NewReplacer(replacements...).Replace(template)
	return m
}

// Number writes x to so many significant digits, for an argument.
func Number(x float64, digits int) string { return strconv.FormatFloat(x+0, 'g', digits, 64) }

func (m *Message) Error() string { return m.Text }
