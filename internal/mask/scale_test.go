package mask

import (
	"fmt"
	"testing"

	"tfrun/internal/trace"
)

// BenchmarkScenario shows that the cost is linear in the number of resources.
func BenchmarkScenario(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		step, text := &trace.Step{State: map[string]trace.Object{}}, `variable "s" { sensitive = true }`
		for i := range n {
			address := fmt.Sprintf("acme_user.u%d", i)
			text += fmt.Sprintf("\nresource \"acme_user\" \"u%d\" {\n name = \"user-%[1]d\"\n note = \"${var.s}-%[1]d\"\n}", i)
			step.State[address] = trace.Object{"id": fmt.Sprint("id-", i*7919), "name": fmt.Sprint("user-", i), "note": fmt.Sprint("hidden-", i), "password": fmt.Sprint("correct-horse-", i)}
			call := created(step.State[address]).Calls[0]
			call.Address = address
			step.Calls = append(step.Calls, call, call, call, call, call)
			step.Output += fmt.Sprintf("%s: Creation complete [id=%s]\n", address, step.State[address]["id"])
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				run(b, Input{Steps: []Step{{Trace: new(*step), Files: mainTF(text)}}, Volatile: []string{"acme_user.*.id"}})
			}
		})
	}
}
