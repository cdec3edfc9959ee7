// Package progress lets a long step deep in the library say how far it has come. The
// listener travels in the context, so the functions between the two need not know of it.
package progress

import "context"

// Listener hears that done of the total parts of a step are finished. A step ends with
// done = total. It may be called from several goroutines at once.
type Listener func(step string, done, total int)

type key struct{}

// To returns a context whose steps are reported to listener, and to no earlier one.
func To(ctx context.Context, listener Listener) context.Context {
	return context.WithValue(ctx, key{}, listener)
}

// Muted returns a context for the parts of a step that is counted as a whole.
func Muted(ctx context.Context) context.Context { return To(ctx, nil) }

// Report tells the listener of ctx, if it has one.
func Report(ctx context.Context, step string, done, total int) {
	if listener, _ := ctx.Value(key{}).(Listener); listener != nil {
		listener(step, done, total)
	}
}
