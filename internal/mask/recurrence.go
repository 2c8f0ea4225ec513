package mask

import (
	"regexp"
	"strings"

	"tfrun/internal/trace"
)

// recurrences finds volatile values away from the places that a pattern or the
// configuration tells.
type recurrences struct {
	anywhere replacer
	// whole and byKey hold placeholders by text, and by key and text.
	whole map[string]string
	byKey map[[2]string]string
	// byPlace holds the values of one attribute, by address and key.
	byPlace map[[2]string][]volatile
	// ours holds the placeholders.
	ours map[string]bool
}

// minVolatile is the length from which a volatile string is looked for as a word.
const minVolatile = 3

func newRecurrences(found []volatile) *recurrences {
	r := &recurrences{whole: map[string]string{}, byKey: map[[2]string]string{}, byPlace: map[[2]string][]volatile{}, ours: map[string]bool{}}
	// A number met on its own gets its origin's name only if it can have no other
	// origin. To go by its value would leave the name to chance.
	origins := map[[2]string]string{}
	for _, v := range found {
		for _, key := range [][2]string{{v.class, ""}, {v.class, v.key}} {
			if origins[key] == "" {
				origins[key] = v.placeholder
			} else if origins[key] != v.placeholder {
				origins[key] = v.class
			}
		}
	}
	for _, v := range found {
		r.byPlace[[2]string{v.address, v.key}] = append(r.byPlace[[2]string{v.address, v.key}], v)
		r.ours[v.placeholder], r.ours[blockOf(v.placeholder)] = true, true
		alone, keyed, least := v.placeholder, v.placeholder, minVolatile
		if v.class != "" {
			alone, keyed, least = origins[[2]string{v.class, ""}], origins[[2]string{v.class, v.key}], minToken
		}
		if key := [2]string{v.key, v.text}; r.byKey[key] == "" {
			r.byKey[key] = keyed
			r.anywhere.add(needle{lead: v.key + "=", text: v.text, with: keyed, token: true})
			if v.key == "id" {
				r.anywhere.add(needle{lead: "/", text: v.text, with: keyed, token: true})
			}
		}
		if r.whole[v.text] != "" || v.text == "true" || v.text == "false" {
			continue
		}
		if v.class == "" || len(v.text) >= least {
			r.whole[v.text] = alone
			r.anywhere.add(needle{lead: `"`, text: v.text, trail: `"`, with: alone})
		}
		if len(v.text) >= least {
			r.anywhere.add(needle{text: v.text, with: alone, token: len(v.text) < minPart || v.class == someNumber})
		}
	}
	return r
}

// placeholders matches what is in place already, whose words must stay.
var placeholders = regexp.MustCompile(`<[\w.*-]+\.(?:[^<>"\s]|"(?:[^"\\]|\\.)*")+>|\(sensitive( value)?\)`)

func (r *recurrences) rewriter() rewriter {
	done := map[string]string{}
	text := func(text string) string {
		if _, ok := done[text]; !ok {
			var b strings.Builder
			from := 0
			for _, kept := range placeholders.FindAllStringIndex(text, -1) {
				if inner := text[kept[0]:kept[1]]; r.ours[inner] || inner[0] == '(' {
					b.WriteString(r.anywhere.replace(text[from:kept[0]], nil) + inner)
					from = kept[1]
				}
			}
			done[text] = b.String() + r.anywhere.replace(text[from:], nil)
		}
		return done[text]
	}
	return rewriter{
		text: text, key: text, instance: text,
		leaf: func(key string, v trace.Value, loose bool) trace.Value {
			was, _ := textOf(v)
			if placeholder := r.byKey[[2]string{key, was}]; placeholder != "" && loose {
				return placeholder
			}
			if placeholder := r.whole[was]; placeholder != "" {
				return placeholder
			}
			if now := text(was); now != was {
				return now
			}
			return v
		},
	}
}

var (
	// outputSubject starts the lines about one resource, or is such a line.
	outputSubject = regexp.MustCompile(`^(?:\s*# )?((?:[\w-]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?\.)+[\w-]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?)[: ]`)
	outputKey     = regexp.MustCompile(`^[\s~+/-]*"?([\w-]+)"? += |\[(id)=`)
)

// inOutput replaces the values that Terraform printed under the address and key
// where they are volatile. That finds a 7, which no search by value could.
func (r *recurrences) inOutput(output string) string {
	var b strings.Builder
	address, key := "", ""
	for line := range strings.Lines(output) {
		from := 0
		if m := outputSubject.FindStringSubmatch(line); m != nil {
			address, key = m[1], ""
		} else if strings.HasSuffix(strings.TrimSpace(line), "Outputs:") {
			address, key = inOutput, ""
		}
		if m := outputKey.FindStringSubmatch(line); m != nil {
			key, from = m[1]+m[2], strings.Index(line, m[0])+len(m[0])
		}
		var here replacer
		for _, v := range r.byPlace[[2]string{address, key}] {
			for _, lead := range []string{" ", `"`, "="} {
				here.add(needle{lead: lead, text: v.text, with: v.placeholder, token: true})
			}
		}
		// The byte before the value is kept in view, since a needle starts with it.
		if from = max(from-1, 0); !strings.HasPrefix(strings.TrimSpace(line), "#") {
			line = line[:from] + here.replace(line[from:], nil)
		}
		b.WriteString(line)
		if strings.TrimSpace(line) == "" && address != inOutput {
			key = ""
		}
	}
	return b.String()
}
