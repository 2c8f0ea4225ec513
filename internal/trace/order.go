package trace

import "math/big"

// Order is the order that Terraform guarantees among the calls of a step.
type Order struct {
	before []*big.Int // before[j] has bit i set when call i precedes call j
}

// Order closes the calls' After lists transitively.
func (s *Step) Order() Order {
	before := make([]*big.Int, len(s.Calls))
	for j := range s.Calls {
		before[j] = new(big.Int)
		for _, i := range s.Calls[j].After {
			if i >= 0 && i < j {
				before[j].Or(before[j], before[i]).SetBit(before[j], i, 1)
			}
		}
	}
	return Order{before}
}

// Precedes reports whether call i comes before call j on every run.
func (o Order) Precedes(i, j int) bool { return o.before[j].Bit(i) == 1 }

// Unordered reports whether calls i and j can come in either order.
func (o Order) Unordered(i, j int) bool {
	return i != j && !o.Precedes(i, j) && !o.Precedes(j, i)
}
