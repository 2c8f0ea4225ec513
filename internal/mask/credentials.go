package mask

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

var (
	credentialKey = regexp.MustCompile(`(?i)(password|passwd|passphrase|secret|token|credentials?|(api|access|secret|private)[_-]?key)$`)
	// cursorKey marks the tokens that only page through a list or name a request.
	cursorKey = regexp.MustCompile(`(?i)(next|page|continuation|pagination|client|request|idempotency|sync)[_-]?token$`)
	formField = regexp.MustCompile(`(?:^|[?&])([\w.-]+)=([^&\s]+)`)
)

func isCredential(key string) bool {
	return credentialKey.MatchString(key) && !cursorKey.MatchString(key)
}

// learnCredentials takes for a secret what API traffic and private state name as
// one. A provider's access token is in no schema, since Terraform never sees it.
func (f *findings) learnCredentials(i int, step *trace.Step) {
	learn := func(key, text string) {
		open := func(p *positions) bool { return p.open[plainValue{text: text}] }
		if len(text) >= minPart && isCredential(key) && !f.public[text] && !slices.ContainsFunc(f.steps, open) {
			f.learn(i, key, text)
		}
	}
	form := func(text string) {
		if !strings.Contains(text, "=") {
			return
		}
		for _, m := range formField.FindAllStringSubmatch(text, -1) {
			if value, err := url.QueryUnescape(m[2]); err == nil {
				learn(m[1], value)
			}
		}
	}
	for _, s := range looseSlots(step) {
		primitives(s.value, func(path trace.Path, text string) {
			learn(lastKey(path), text)
			form(text)
		})
	}
	for _, r := range requests(step) {
		form(r.Path)
	}
}

// isKeyOf reports whether an API's field is named for a secret: as its attribute
// is, though perhaps in camel case, or as secrets are.
func isKeyOf(s *secret, field string) bool {
	plain := strings.NewReplacer("_", "", "-", "").Replace
	for key := range s.keys {
		if strings.EqualFold(plain(key), plain(field)) {
			return true
		}
	}
	return isCredential(field)
}
