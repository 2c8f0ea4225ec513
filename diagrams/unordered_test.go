package diagrams

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tfrun/internal/trace"
)

// A diagram may claim no order that Terraform does not guarantee, and no
// freedom that it does not have.
func TestStretchesTellTheTruth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		step := &trace.Step{Calls: make([]trace.Call, rapid.IntRange(1, 12).Draw(t, "calls"))}
		var shown []int
		for i := range step.Calls {
			if i > 0 {
				step.Calls[i].After = rapid.SliceOfN(rapid.IntRange(max(0, i-3), i-1), 0, 2).Draw(t, "after")
			}
			if rapid.IntRange(0, 4).Draw(t, "shown") < 4 {
				shown = append(shown, i)
			}
		}
		type place struct {
			stretch, lane int
			exact         bool
		}
		order, places := step.Order(), map[int]place{}
		var drawn []int
		for n, s := range stretches(shown, order) {
			for lane, calls := range s.lanes {
				for _, i := range calls {
					places[i], drawn = place{n, lane, s.exact}, append(drawn, i)
				}
			}
		}
		if !slices.Equal(drawn, shown) {
			t.Fatalf("%v are drawn as %v", shown, drawn)
		}
		for n, i := range shown {
			for _, j := range shown[n+1:] {
				a, b := places[i], places[j]
				parallel := a.stretch == b.stretch && a.lane != b.lane
				if open := a == b && !a.exact; !open && parallel != order.Unordered(i, j) {
					t.Fatalf("calls %d and %d are drawn at %v and %v", i, j, a, b)
				}
			}
		}
	})
}
