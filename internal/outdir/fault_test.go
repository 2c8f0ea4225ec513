//go:build unix

package outdir

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// child starts the present test again, in a process that finds out in its environment.
func child(t *testing.T, out string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "OUTDIR_TEST="+out)
	return cmd
}

// A limit on the size of files fails a write as a full disk does, and needs no root.
func TestFullDiskLeavesTheOldSite(t *testing.T) {
	if out := os.Getenv("OUTDIR_TEST"); out != "" {
		must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 50_000, Max: 50_000}))
		files := site(2, 5)
		files["z/index.html"] = strings.Repeat("z", 60_000)
		fmt.Println(put(out, files))
		return
	}
	out := t.TempDir()
	must(t, put(out, site(1, 5)))
	if said, _ := child(t, out).CombinedOutput(); !strings.Contains(string(said), "writing the site to") {
		t.Fatalf("the write did not fail: %s", said)
	}
	holds(t, out, site(1, 5))
	if _, err := os.Stat(out + "/" + stageName); err == nil {
		t.Error("the staged files still take space")
	}
}

func TestKillLeavesEveryPageWhole(t *testing.T) {
	const pages = 20
	if out := os.Getenv("OUTDIR_TEST"); out != "" {
		for n := 0; ; n++ {
			must(t, put(out, site(n%9, pages)))
			fmt.Println("published")
		}
	}
	out := t.TempDir()
	for round := range 15 {
		cmd := child(t, out)
		stdout, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		if line, _ := bufio.NewReader(stdout).ReadString('\n'); line != "published\n" {
			t.Fatalf("the build after a kill said %q", line)
		}
		// The pause only varies where the kill lands.
		time.Sleep(time.Duration(round) * 700 * time.Microsecond)
		must(t, cmd.Process.Kill())
		_ = cmd.Wait()
		files := read(t, out)
		for i := range pages {
			if text := files[fmt.Sprintf("p%d/index.html", i)]; len(text) != 30_000 || strings.Trim(text, text[:1]) != "" {
				t.Fatalf("page %d is not whole", i)
			}
		}
	}
	must(t, put(out, site(9, pages)))
	holds(t, out, site(9, pages))
}
