package message

// In returns m's text in another template, such as a translation.
func (m *Message) In(template string) string {
	var args []any
	for name, value := range m.Args {
		args = append(args, name, value)
	}
	return New(m.Code, template, args...).Text
}
