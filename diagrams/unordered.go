package diagrams

import "tfrun/internal/trace"

// A stretch is consecutive calls that follow everything before them and
// precede everything after them. One of a single call has a fixed place.
type stretch struct {
	// lanes are independent of each other.
	lanes [][]int
	// exact is set when the order within each lane is fixed.
	exact bool
}

// stretches splits calls, which are in canonical order, by what Terraform
// guarantees about their order.
func stretches(calls []int, order trace.Order) []stretch {
	var all []stretch
	for _, part := range split(calls, order.Unordered) {
		s := stretch{lanes: split(part, order.Precedes), exact: true}
		for _, lane := range s.lanes {
			for i := 1; i < len(lane); i++ {
				s.exact = s.exact && order.Precedes(lane[i-1], lane[i])
			}
		}
		all = append(all, s)
	}
	return all
}

// split cuts calls wherever no earlier call is tied to a later one.
func split(calls []int, tied func(earlier, later int) bool) [][]int {
	var parts [][]int
	start, reach := 0, 0
	for i, call := range calls {
		reach = max(reach, i)
		for j := len(calls) - 1; j > reach; j-- {
			if tied(call, calls[j]) {
				reach = j
			}
		}
		if reach == i {
			parts, start = append(parts, calls[start:i+1]), i+1
		}
	}
	return parts
}
