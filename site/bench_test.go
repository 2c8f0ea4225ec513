package site

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"tfrun/internal/trace"
)

// manyResources repeats the calls of a recorded create for n independent objects.
func manyResources(t testing.TB, n int) *trace.Step {
	one := pageOf(t, testGuideInput(t), "steps/server").Trace.Steps[0]
	s := &trace.Step{Name: "many", Command: "apply", OK: true, Actions: map[string]string{}, State: map[string]trace.Object{}}
	for i := 0; i < len(one.Calls); {
		end, copies := i+1, 1
		for ; one.Calls[i].Address != "" && end < len(one.Calls) && one.Calls[end].Address != ""; end++ {
			copies = n
		}
		before := len(s.Calls) - 1
		for k := range copies {
			for j, c := range one.Calls[i:end] {
				if c.After = []int{len(s.Calls) - 1}; j == 0 {
					c.After = []int{before}
				}
				if c.Address != "" {
					c.Address = fmt.Sprintf("demo_server.n[%d]", k)
					s.Actions[c.Address], s.State[c.Address] = "create", one.State["demo_server.web"]
				}
				s.Calls = append(s.Calls, c)
			}
		}
		i = end
	}
	return s
}

// BenchmarkBuild builds sites of five steps a page, whose diagrams are drawn
// already: after a prose edit, and with every step to render again.
func BenchmarkBuild(b *testing.B) {
	for _, pages := range []int{45, 450} {
		in := testGuideInput(b)
		server := *pageOf(b, in, "steps/server")
		in.Pages = nil
		for i := range pages {
			pg := *server.Page
			pg.Slug = fmt.Sprintf("s%d/p%d", i/10, i)
			in.Pages = append(in.Pages, Page{Page: &pg, Trace: server.Trace, TraceKey: pg.Slug})
		}
		mustBuild(b, in)
		b.Run(fmt.Sprintf("prose/pages=%d", pages), func(b *testing.B) {
			for b.Loop() {
				mustBuild(b, in)
			}
		})
		b.Run(fmt.Sprintf("steps/pages=%d", pages), func(b *testing.B) {
			for b.Loop() {
				if err := os.RemoveAll(filepath.Join(in.CacheDir, "site")); err != nil {
					b.Fatal(err)
				}
				mustBuild(b, in)
			}
		})
	}
}

func BenchmarkStep(b *testing.B) {
	for _, resources := range []int{10, 100} {
		in, site := stepInput{Step: manyResources(b, resources)}, newBuilder(b.Context(), Input{})
		b.Run(fmt.Sprintf("resources=%d", resources), func(b *testing.B) {
			for b.Loop() {
				must(site.renderStep(in))
			}
		})
	}
}
