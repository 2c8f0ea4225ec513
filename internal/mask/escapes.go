package mask

import (
	"html"
	"strconv"
	"strings"
	"unicode/utf16"
)

// view is a text with one kind of escape undone.
type view struct {
	text string
	// offsets gives, for each byte and for the end, its place in the original.
	offsets []int
}

// An escape reads one escape sequence at the start of a text. It returns what
// that stands for and its length, which is 0 where there is none.
type escape func(text string) (string, int)

// unescaped returns the ways to read a text in which something is escaped. They
// go three deep: JSON within JSON within a URL.
func unescaped(text string) []view {
	if !strings.ContainsAny(text, `\%&`) && !strings.Contains(text, "$${") {
		return nil
	}
	views, seen := []view{{text: text}}, map[string]bool{text: true}
	for level, depth := 0, 0; depth < 3; depth++ {
		next := len(views)
		for _, v := range views[level:next] {
			for _, e := range []escape{backslash, percent, entity} {
				if u := v.undo(e); !seen[u.text] {
					seen[u.text], views = true, append(views, u)
				}
			}
		}
		level = next
	}
	return views[1:]
}

func (v view) undo(read escape) view {
	var b strings.Builder
	offsets := make([]int, 0, len(v.text)+1)
	origin := func(i int) int {
		if v.offsets == nil {
			return i
		}
		return v.offsets[i]
	}
	for i := 0; i < len(v.text); {
		plain, n := read(v.text[i:])
		if n == 0 {
			plain, n = v.text[i:i+1], 1
		}
		b.WriteString(plain)
		for range len(plain) {
			offsets = append(offsets, origin(i))
		}
		i += n
	}
	return view{b.String(), append(offsets, origin(len(v.text)))}
}

// backslash reads the escapes of JSON, Go and HCL.
func backslash(text string) (string, int) {
	switch {
	case strings.HasPrefix(text, "$${"), strings.HasPrefix(text, "%%{"):
		return text[:1], 2
	case text[0] != '\\':
		return "", 0
	case strings.HasPrefix(text, `\/`), strings.HasPrefix(text, `\'`):
		return text[1:2], 2
	case len(text) >= 12 && text[1] == 'u' && text[6:8] == `\u`:
		high, _ := strconv.ParseUint(text[2:6], 16, 16)
		low, _ := strconv.ParseUint(text[8:12], 16, 16)
		if utf16.IsSurrogate(rune(high)) {
			return string(utf16.DecodeRune(rune(high), rune(low))), 12
		}
	}
	r, _, rest, err := strconv.UnquoteChar(text, '"')
	if err != nil {
		return "", 0
	}
	return string(r), len(text) - len(rest)
}

func percent(text string) (string, int) {
	if text[0] != '%' || len(text) < 3 {
		return "", 0
	}
	c, err := strconv.ParseUint(text[1:3], 16, 8)
	if err != nil {
		return "", 0
	}
	return string([]byte{byte(c)}), 3
}

// entity reads the escapes of XML and HTML.
func entity(text string) (string, int) {
	if text[0] != '&' {
		return "", 0
	}
	n := strings.IndexByte(text[:min(len(text), 10)], ';') + 1
	if plain := html.UnescapeString(text[:n]); plain != text[:n] {
		return plain, n
	}
	return "", 0
}
