package site

import (
	"fmt"
	"maps"
	"path"

	"github.com/evanw/esbuild/pkg/api"
)

// withFlatStyles returns the files with the nested rules of their style sheets written out.
// The oldest browsers that the page serves would drop those rules.
func withFlatStyles(page files) (files, error) {
	flat := maps.Clone(page)
	for name, f := range page {
		if path.Ext(name) != ".css" {
			continue
		}
		result := api.Transform(string(f.content), api.TransformOptions{
			Loader:    api.LoaderCSS,
			Charset:   api.CharsetUTF8,
			Supported: map[string]bool{"nesting": false},
			// Browsers pass over what they cannot parse, so a slip would go unseen.
			LogOverride: map[string]api.LogLevel{"css-syntax-error": api.LogLevelError},
		})
		if len(result.Errors) > 0 {
			first := result.Errors[0]
			if first.Location != nil {
				name = fmt.Sprintf("%s:%d", name, first.Location.Line)
			}
			return nil, fmt.Errorf("%s: %s", name, first.Text)
		}
		flat[name] = newFile(result.Code)
	}
	return flat, nil
}
