package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"
)

// fault is an input that once got a wrong answer without a word.
type fault struct {
	Name, Why  string
	First, Run []string
	Right      fields // of the JSON, as values or as a min and a max; or the printed lines
	OrSay      string `json:"or_say"` // the file is ambiguous, so a refusal that matches this is right too
}

func TestNoInputGetsASilentWrongAnswer(t *testing.T) {
	var faults []fault
	if err := json.Unmarshal([]byte(content(t, "testdata/faults/cases.json")), &faults); err != nil {
		t.Fatal(err)
	}
	for _, f := range faults {
		t.Run(f.Name, func(t *testing.T) {
			folder := t.TempDir()
			if err := os.CopyFS(folder, os.DirFS("testdata/faults/files")); err != nil {
				t.Fatal(err)
			}
			t.Chdir(folder)
			t.Log(f.Why)
			if f.First != nil {
				runWith(t.Context(), t, "", f.First...).exits(exitOK)
			}
			f.check(t, runWith(t.Context(), t, "", f.Run...))
		})
	}
}

func (f fault) check(t *testing.T, o outcome) {
	if f.Right == nil || o.code == exitBadInput && f.OrSay != "" {
		_, said, _ := strings.Cut(o.exits(exitBadInput).log, "metricmargin:")
		if !regexp.MustCompile(f.OrSay).MatchString(said) {
			t.Errorf("%q does not match %s", said, f.OrSay)
		}
		return
	}
	for name, want := range f.Right {
		switch want := want.(type) {
		case []any:
			var lines string
			for _, line := range want {
				lines += line.(string) + "\n"
			}
			o.prints(lines)
		case fields:
			got, ok := o.exits(exitOK).has(nil)[name].(float64)
			if least, bounded := want["min"].(float64); !ok || bounded && got < least {
				t.Errorf("%s is %v, want %v", name, got, want)
			}
			if most, bounded := want["max"].(float64); bounded && got > most {
				t.Errorf("%s is %v, want %v", name, got, want)
			}
		default:
			o.exits(exitOK).has(fields{name: want})
		}
	}
}
