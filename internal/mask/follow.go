package mask

import (
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/mask/flow"
)

// follow gives v the placeholders of the values that the configuration put into
// it. It reports whether v was computed from one in a way that hides it.
func (z *stabilizer) follow(v *volatile, marks flow.Marks) (computed bool) {
	if slices.ContainsFunc(marks, func(m flow.Mark) bool { return m.Via == flow.Altered && len(m.Path) == 0 }) {
		return true
	}
	var spans []span
	for _, m := range marks {
		if len(m.Path) > 0 {
			continue
		}
		computed = computed || m.Via == flow.Computed
		for _, source := range z.byOrigin[m.Origin] {
			if source.class != "" {
				// Which instance it came from is chance where two are equal.
				source.placeholder = addrs.Block(source.placeholder)
			}
			if m.Via == flow.Copied && source.text == v.text {
				v.placeholder, v.class = source.placeholder, source.class
				return false
			}
			spans = append(spans, z.occurrences(v.text, source, m)...)
		}
	}
	if len(spans) == 0 {
		return computed
	}
	v.placeholder, v.class = splice(v.text, spans), ""
	return false
}

// occurrences finds a source in a text that was made from it. A template says
// exactly where it stands. After a function, a number could be there by chance.
func (z *stabilizer) occurrences(text string, source volatile, m flow.Mark) []span {
	if m.Via == flow.Copied || m.Via == flow.Computed && source.class == someNumber {
		return nil
	}
	var spans []span
	for from := 0; ; from++ {
		i := strings.Index(text[from:], source.text)
		if i < 0 {
			return spans
		}
		from += i
		to := from + len(source.text)
		if m.Via == flow.Computed || z.fits(m.Before, text[:from]) && z.fits(m.After, text[to:]) {
			spans = append(spans, span{from, to, source.placeholder})
		}
	}
}

func (z *stabilizer) fits(shape, text string) bool {
	if z.compiled[shape] == nil {
		z.compiled[shape] = regexp.MustCompile(`(?s)^` + strings.ToValidUTF8(shape, ".") + `$`)
	}
	return z.compiled[shape].MatchString(text)
}
