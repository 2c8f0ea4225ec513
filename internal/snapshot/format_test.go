package snapshot

import (
	"encoding/json"
	"os"
	"testing"

	"tfrun/internal/page"
	"tfrun/internal/trace"
)

// The files in testdata/format1 are one real run as the first release wrote it.
// They must never change: every later tfrun has to read them, and to read the
// same out of them.
func format1(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/format1/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSnapshotFormat1StaysReadable(t *testing.T) {
	pg, err := page.Parse("page.md", "page", format1(t, "page.md"))
	if err != nil {
		t.Fatal(err)
	}
	tr, err := trace.Parse(format1(t, "trace.json"))
	if err != nil {
		t.Fatal(err)
	}
	// The comment keeps Check from finding the bytes equal without reading them.
	stored := append(format1(t, "page.snap"), "# a comment\n"...)
	if findings, err := Check(pg, tr, stored); len(findings) > 0 || err != nil {
		t.Errorf("the snapshot no longer matches its own run: %+v %v", findings, err)
	}
	tr.Steps[0].Stored[`demo_note.n["a: b"]`] = trace.Stored{Private: trace.Object{"revision": json.Number("2")}}
	want := `The state file's entry for demo_note.n["a: b"] now has private.revision = 2, not 1`
	if findings, err := Check(pg, tr, stored); len(findings) != 1 || findings[0].Message != want {
		t.Errorf("got %+v %v", findings, err)
	}
}

func TestTraceFormat1KeepsEveryField(t *testing.T) {
	tr, err := trace.Parse(format1(t, "trace.json"))
	if err != nil {
		t.Fatal(err)
	}
	data, err := tr.JSON()
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range Mismatches(trace.FromText(format1(t, "trace.json")), trace.FromText(data)) {
		if m.Was != Absent && m.Path.String() != "format" {
			t.Errorf("%s was %s, and reads as %s", m.Path, m.Was, m.Now)
		}
	}
}
