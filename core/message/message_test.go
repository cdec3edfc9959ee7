package message

import "testing"

func TestArgumentsAreNotExpandedAgain(t *testing.T) {
	m := New("test.pair", "{a} and {b}", "a", "{b}", "b", 2)
	if m.Error() != "{b} and 2" || m.Args["b"] != "2" {
		t.Errorf("got %q with %v", m.Text, m.Args)
	}
}
