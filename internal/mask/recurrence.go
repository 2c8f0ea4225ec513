package mask

import (
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/addrs"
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
	// Of two equal values the first counts, which must not be one that is equal by chance.
	isApart := func(v volatile) bool { return v.apart }
	for _, v := range slices.Concat(slices.DeleteFunc(slices.Clone(found), isApart), found) {
		r.notePlace(v)
		r.ours[v.placeholder], r.ours[addrs.Block(v.placeholder)] = true, true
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
			r.anywhere.add(needle{text: strings.TrimSpace(v.text), with: strings.TrimSpace(alone), token: len(v.text) < minPart || v.class == someNumber})
		}
	}
	return r
}

// notePlace keeps a value for inOutput, line by line if Terraform prints it so.
func (r *recurrences) notePlace(v volatile) {
	place := [2]string{v.address, v.key}
	texts, placeholders := strings.Split(v.text, "\n"), strings.Split(v.placeholder, "\n")
	if len(texts) != len(placeholders) {
		return
	}
	for i, text := range texts {
		line := volatile{text: strings.TrimSpace(text), placeholder: strings.TrimSpace(placeholders[i])}
		if line.text != line.placeholder && !slices.Contains(r.byPlace[place], line) {
			r.byPlace[place] = append(r.byPlace[place], line)
		}
	}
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
			_, isString := v.(string)
			if placeholder := r.whole[was]; placeholder != "" && (isString || len(was) >= minToken) {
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
	address, key, heredoc := "", "", false
	for line := range strings.Lines(output) {
		from, text := 0, strings.TrimSpace(line)
		switch subject, named := outputSubject.FindStringSubmatch(line), outputKey.FindStringSubmatchIndex(line); {
		case heredoc:
			heredoc = !strings.HasPrefix(text, "EOT")
		case strings.HasSuffix(text, "Outputs:"):
			address, key = inOutput, ""
		case named != nil:
			if subject != nil {
				address = subject[1]
			}
			// The byte before the value stays in view, since a needle starts with it.
			key, from = line[max(named[2], named[4]):max(named[3], named[5])], named[1]-1
			heredoc = strings.Contains(line, "<<") && strings.Contains(line, "EOT")
		case subject != nil:
			address, key = subject[1], ""
		case text == "" || text[0] == '#' || line[0] != ' ':
			key = ""
		}
		var here replacer
		for _, v := range r.byPlace[[2]string{address, key}] {
			for _, lead := range []string{" ", `"`, "="} {
				here.add(needle{lead: lead, text: v.text, with: v.placeholder, token: true})
			}
		}
		// A line of an output's heredoc is not indented.
		b.WriteString(line[:from] + here.replace(" "+line[from:], nil)[1:])
	}
	return b.String()
}
