package site

import "testing"

func TestTemplates(t *testing.T) {
	if _, err := Build(t.Context(), Input{Dir: t.TempDir(), CacheDir: t.TempDir()}); err != nil {
		t.Fatal(err)
	}
}
