package trace

import "strings"

// The places of the two values in Explanation.Wording.
const (
	WasSlot = "\x01"
	NowSlot = "\x02"
)

// Say writes Sentence from Wording and the values. A long value is cut short,
// and a secret is masked, but never so that the two look alike.
func (e *Explanation) Say() {
	const most, context = 80, 20
	was, now := []rune(Show(e.Was)), []rune(Show(e.Now))
	same := 0
	for same < min(len(was), len(now)) && was[same] == now[same] {
		same++
	}
	cut := func(text []rune) string {
		if same > most-context && max(len(was), len(now)) > most {
			text = append([]rune("…"), text[same-context:]...)
		}
		if len(text) > most {
			return string(text[:most]) + "…"
		}
		return string(text)
	}
	wording := e.Wording
	if first, last := strings.IndexAny(wording, WasSlot+NowSlot), strings.LastIndexAny(wording, WasSlot+NowSlot); first < last && IsSensitive(e.Was) && IsSensitive(e.Now) {
		wording = wording[:last] + "another value" + wording[last+1:]
	}
	e.Sentence = strings.NewReplacer(WasSlot, cut(was), NowSlot, cut(now)).Replace(wording)
}
