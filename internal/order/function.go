package order

import (
	"regexp"

	"tfrun/internal/trace"
)

// Two objects have the same time on one run and not on the next, so a time tells
// nothing of which of them an argument came from.
var timestamp = regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d\d:\d\d`)

// placeFunctions puts each function call after the calls that produced one of
// its arguments, or else first. Nothing in the log ties it to a vertex.
func (w *walk) placeFunctions(functions, walked []*Item) []*Item {
	if len(functions) == 0 {
		return walked
	}
	produced, lastTime := producers(walked)
	at := map[int][]*Item{}
	for _, it := range functions {
		place := 0
		eachText(it.Call.Request["arguments"], func(text string) {
			if timestamp.MatchString(text) {
				place = max(place, lastTime)
			} else {
				place = max(place, produced[text])
			}
		})
		// What an earlier walk could call from the start only happens to equal a result.
		call := it.Source + it.Call.Type + trace.Show(it.Call.Request)
		if place == 0 || w.constant[call] {
			place, w.constant[call] = 0, true
		}
		at[place] = append(at[place], it)
	}
	out := at[0]
	for i, it := range walked {
		out = append(append(out, it), at[i+1]...)
	}
	return out
}

// producers returns after how many calls each text is at hand, and the last time
// that a provider chose. Others see an object's values once its calls are over.
func producers(walked []*Item) (produced map[string]int, lastTime int) {
	produced = map[string]int{}
	note := func(v trace.Value, place int) {
		eachText(v, func(text string) {
			if _, seen := produced[text]; !seen {
				produced[text] = place
			}
		})
	}
	for i, it := range walked {
		end := i + 1
		for end < len(walked) && it.Object.Address != "" && walked[end].Object == it.Object && walked[end-1].Call.RPC != "ApplyResourceChange" {
			end++
		}
		note(it.Call.Request["config"], 0)
		note(it.Call.Response, end)
		if times(it.Call.Response["new_state"])+times(it.Call.Response["state"]) > times(it.Call.Request["config"]) {
			lastTime = end
		}
	}
	return produced, lastTime
}

func times(v trace.Value) (n int) {
	eachText(v, func(text string) {
		if timestamp.MatchString(text) {
			n++
		}
	})
	return n
}

func eachText(v trace.Value, visit func(string)) {
	trace.Leaves(v, func(_ trace.Path, leaf trace.Value) {
		if text, ok := leaf.(string); ok {
			visit(text)
		}
	})
}
