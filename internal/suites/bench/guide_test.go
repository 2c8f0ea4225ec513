//go:build linux

package bench

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"tfrun/internal/browsertest"
	"tfrun/internal/testenv"
)

// edited is the page whose prose is changed, and served its address.
const edited, served = "content/lifecycle/update.md", "lifecycle/update/index.html"

// guide copies the guide, with each page that has steps there so many times.
func guide(b *testing.B, copies int) *testenv.Project {
	root := os.DirFS(testenv.Root())
	files := map[string]string{}
	must(b, fs.WalkDir(root, "content", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = string(data)
		stem := strings.TrimSuffix(name, path.Ext(name))
		if _, err := fs.Stat(root, stem+".snap"); err == nil {
			for n := 2; n <= copies; n++ {
				files[fmt.Sprintf("%s-%d%s", stem, n, path.Ext(name))] = strings.ReplaceAll(string(data), "```tf-view pages", "```text")
			}
		}
		return err
	}))
	config, err := os.ReadFile(filepath.Join(testenv.Root(), "tfrun.yaml"))
	must(b, err)
	files["tfrun.yaml"] = string(config)
	return testenv.NewProject(b, files)
}

func BenchmarkProseEdit(b *testing.B) {
	p := guide(b, 1)
	cold := measure(b, p.Command("build"))
	text, edits := p.Read(edited), 0
	edit := func() string {
		edits++
		sentence := fmt.Sprintf("This is edit number %d.", edits)
		p.Write(edited, text+"\n"+sentence+"\n")
		return sentence
	}

	// With nothing on PATH, starting Node would show as a warning.
	var warm usage
	t := medians(11, version(b), func() {
		edit()
		cmd := p.Command("build")
		cmd.Env = append(cmd.Env, "PATH=")
		warm = measure(b, cmd)
	})
	row("terraform version", "%.0f ms", t[0]*1000)
	row("build of the guide, empty cache", "%.1f s, peak %.0f MB", cold.seconds, cold.megabytes)
	row("build of the guide after a prose edit", "%.0f ms, %.1f× terraform version; peak %.0f MB", t[1]*1000, t[1]/t[0], warm.megabytes)

	cmd := p.Command("serve", "--port", "0")
	stdout, err := cmd.StdoutPipe()
	must(b, err, cmd.Start())
	// Cleanups run last to first, so the browser leaves before the server does.
	b.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait()
	})
	first, err := bufio.NewReader(stdout).ReadString('\n')
	must(b, err)
	go func() { _, _ = io.Copy(io.Discard, stdout) }()
	time.Sleep(3 * time.Second) // The first build.
	tab := browsertest.Open(b)
	tab.Go(regexp.MustCompile(`http://\S+`).FindString(first) + served)
	rest := func() { time.Sleep(time.Second) }
	reload := medians(11, rest, func() {
		// Tab.Wait would add its interval of polling.
		for shown := fmt.Sprintf("document.querySelector('main').textContent.includes(%q)", edit()); !browsertest.Eval[bool](tab, shown); {
			time.Sleep(4 * time.Millisecond)
		}
	})[1]
	row("serve, from saving prose to the page in Chromium", "%.0f ms, %.1f× terraform version", reload*1000, reload/t[0])
}

func BenchmarkManyResources(b *testing.B) {
	var costs []usage
	for _, count := range []int{10, 100} {
		p := testenv.NewProject(b, map[string]string{
			"content/index.md": testenv.Block("apply", fmt.Sprintf("resource \"demo_server\" \"web\" {\ncount = %d\nname = \"web${count.index}\"\n}", count)),
		})
		costs = append(costs, measure(b, p.Command("build")))
	}
	growth("build of a step with 10, then 100 resources", costs[0], costs[1])
}

func BenchmarkManyPages(b *testing.B) {
	one, ten := guide(b, 1), guide(b, 10)
	growth("build of the guide, then of ten times its pages; empty cache", measure(b, one.Command("build")), measure(b, ten.Command("build")))
	growth("the same, from the cache", measure(b, one.Command("build")), measure(b, ten.Command("build")))
}

func growth(what string, small, large usage) {
	row(what, "%.2f s → %.2f s (%.1f×); %.0f MB → %.0f MB (%.1f×)", small.seconds, large.seconds, large.seconds/small.seconds,
		small.megabytes, large.megabytes, large.megabytes/small.megabytes)
}
