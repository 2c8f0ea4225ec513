package mask
import "tfrun/internal/problem"
func stabilize(Input, *problem.List) {}
