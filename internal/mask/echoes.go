package mask

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"strings"

	"tfrun/internal/trace"
)

// hidden stands for a secret within a longer text.
const hidden = "(sensitive)"

// The lengths from which a value is looked for as a word, and within words.
// Anything shorter turns up by chance.
const (
	minToken = 4
	minPart  = 8
)

// vocabulary is what Terraform and tfrun say in every trace.
const vocabulary = ` terraform opentofu provider resources sensitive unknown password secret token string number
required optional computed write-only plan planned planning apply create created update updated delete replace
replaced replacement destroy destroyed read import forget no-op change changes changed state value error warning
configuration attribute instance complete known after will with null none default outputs infrastructure `

var trivial = regexp.MustCompile(`^(-?\d{1,3}|true|false|\s*)$`)

// echoes finds secrets away from their positions.
type echoes struct {
	*findings
	// prose is for messages, data for strings in values, and addresses for
	// instance keys, which keep what the configuration writes in plain.
	prose, data, addresses replacer
	// whole holds the secrets that are masked wherever a value equals them.
	whole map[string]*secret
}

func newEchoes(f *findings) *echoes {
	e := &echoes{findings: f, whole: map[string]*secret{}}
	if len(f.secrets) == 0 {
		return e
	}
	words := vocabulary + strings.Join(sortedKeys(f.names), " ")
	for _, text := range sortedKeys(f.secrets) {
		e.add(f.secrets[text], words)
	}
	return e
}

// add decides how widely to look for a secret. The likelier it is to turn up by
// chance, the more its surroundings must say that this is it.
func (e *echoes) add(s *secret, words string) {
	both := func(n needle) {
		n.of, n.with = s, hidden
		e.prose.add(n)
		e.data.add(n)
	}
	text := strings.TrimSpace(s.text)
	isName := strings.Contains(words, text)
	if len(text) >= minPart && !isName {
		e.whole[s.text] = s
		both(needle{text: text})
		for _, n := range e.forms(s.text) {
			both(n)
		}
		if !e.public[s.text] {
			e.addresses.add(needle{text: text, with: hidden, of: s})
		}
		return
	}

	// As Terraform quotes a value in a consistency error, and as an API names it.
	both(needle{lead: `cty.StringVal("`, text: text, trail: `")`})
	both(needle{lead: "cty.NumberIntVal(", text: text, trail: ")"})
	if name := map[string]string{"true": "True", "false": "False"}[text]; name != "" {
		both(needle{lead: "cty.", text: name, token: true})
	}
	for key := range s.keys {
		for _, lead := range []string{key + "=", key + `":`, key + `": `, key + `":"`, key + `": "`} {
			both(needle{lead: lead, text: text, token: true})
		}
	}
	if trivial.MatchString(text) || e.public[s.text] {
		return
	}
	e.whole[s.text] = s
	both(needle{lead: `"`, text: text, trail: `"`})
	both(needle{lead: `'`, text: text, trail: `'`})
	if len(text) < minToken {
		return
	}
	for _, n := range encoded(s.text) {
		both(n)
	}
	e.data.add(needle{text: text, token: true, with: hidden, of: s})
	if !isName {
		e.prose.add(needle{text: text, token: true, with: hidden, of: s})
	}
}

// forms returns what else gives a long secret away: its encodings and digests,
// itself in another case, and the long lines or JSON strings in it.
func (e *echoes) forms(text string) []needle {
	found := encoded(text)
	var variants []string
	a, b, c, d := md5.Sum([]byte(text)), sha1.Sum([]byte(text)), sha256.Sum256([]byte(text)), sha512.Sum512([]byte(text))
	for _, digest := range [][]byte{[]byte(text), a[:], b[:], c[:], d[:]} {
		variants = append(variants, hex.EncodeToString(digest))
		if string(digest) != text {
			variants = append(variants, base64.StdEncoding.EncodeToString(digest))
		}
	}
	text = strings.TrimSpace(text)
	variants = append(variants, strings.ToLower(text), strings.ToUpper(text), strings.ReplaceAll(text, " ", "+"))
	if decoded, err := trace.FromJSON([]byte(text)); err == nil {
		primitives(decoded, func(_ trace.Path, part string) {
			if len(part) >= 2*minPart {
				variants = append(variants, strings.TrimSpace(part))
			}
		})
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); len(line) >= 2*minPart && !strings.HasPrefix(line, "-----") {
			variants = append(variants, line)
		}
	}
	for _, v := range variants {
		if v != text && !e.public[v] {
			found = append(found, needle{text: v})
		}
	}
	return found
}

// encoded returns the base64 of a text: alone, and at each of the three offsets
// that it can have within something longer, such as user:password.
func encoded(text string) []needle {
	var found []needle
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		found = append(found, needle{text: encoding.WithPadding('=').EncodeToString([]byte(text)), token: true})
		for skip := range 3 {
			middle := text[skip:]
			if middle = middle[:len(middle)/3*3]; len(middle) >= 6 {
				found = append(found, needle{text: encoding.EncodeToString([]byte(middle)), inBase64: true})
			}
		}
	}
	return found
}

// rewriter masks the echoes in one step.
func (e *echoes) rewriter(step int, shown revealed) rewriter {
	active := func(n *needle) bool {
		return !shown.covers(n.of.text) && !shown.covers(n.text) && (n.lead == "" || e.holds(n.of, step))
	}
	through := func(r *replacer) func(string) string {
		done := map[string]string{}
		return func(text string) string {
			if _, ok := done[text]; !ok {
				done[text] = r.replace(text, active)
			}
			return done[text]
		}
	}
	prose, data := through(&e.prose), through(&e.data)
	return rewriter{
		text: prose, instance: through(&e.addresses), key: prose,
		leaf: func(key string, v trace.Value, loose bool) trace.Value {
			text, _ := textOf(v)
			if s := e.secrets[text]; s != nil && text != "" && !shown[text] && (e.whole[text] != nil || loose && isKeyOf(s, key) && e.holds(s, step)) {
				return trace.Sensitive()
			}
			switch masked := data(text); masked {
			case text:
				return v
			case hidden:
				return trace.Sensitive()
			default:
				return masked
			}
		},
	}
}

// holds reports whether a value is a secret in a step. One that is short and also
// set in plain is none before something marks it.
func (e *echoes) holds(s *secret, step int) bool { return e.whole[s.text] != nil || step >= s.since }
