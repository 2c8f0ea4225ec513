package site

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/survey"
	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// generate returns the page of a method or RPC. Apart from the author's note,
// all that it says is counted from the traces.
func (c *calleePages) generate(callee *survey.Callee, note string) generated {
	s := newSheet(c.slug(callee))
	kind := "method"
	if callee.IsRPC {
		kind = "RPC"
	}
	byRun := callee.ByRun()
	seen := fmt.Sprintf("Seen in %s of %s on this site.", words.Count(len(callee.Sightings), "call"), words.Count(len(byRun), "run"))

	about := c.relatives(callee)
	if rpc, _ := trace.LookupRPC(callee.Name); callee.IsRPC && rpc.Protocol5 != "" {
		about = append(about, textSpan(" Protocol 5 calls it `%s`.", rpc.Protocol5))
		s.Search = append(s.Search, searchEntry{Text: rpc.Protocol5})
	}
	if verbs := callee.Verbs(); len(verbs) > 0 {
		about = slices.Concat(about, phrase(textSpan(" It was seen to send API requests: ")), listed(verbs, codeSpan), phrase(textSpan(".")))
	}
	s.paragraph(about...)

	s.heading(1, textSpan("When it is called"))
	c.occasions(s, callee)
	c.messages(s, callee)

	s.heading(1, textSpan("Where it appears"))
	s.paragraph(textSpan("%s ", seen), textSpan("All methods and RPCs").link(c.home.Slug, ""))
	runs := make([]*survey.Run, len(byRun))
	for i, sightings := range byRun {
		runs[i] = sightings[0].Run
	}
	list := func() {
		s.runList(runs, func(i int) span { return callLink(span{text: runs[i].Title}, byRun[i][0]) })
	}
	if len(runs) > 12 {
		s.folded("The "+words.Count(len(runs), "run"), list)
	} else {
		list()
	}
	return generated{Slug: s.slug, Title: "The `" + callee.Name + "` " + kind, Description: cmp.Or(note, seen), Body: s.done()}
}

var purposeOf = map[string]string{"create": "a new object", "update": "an existing object", "delete": "an object to destroy"}

func (c *calleePages) occasions(s *sheet, callee *survey.Callee) {
	var rows []row
	for _, o := range callee.Occasions() {
		when := phrase(textSpan("%s phase", capitalize(o.Phase)))
		if !callee.IsRPC {
			when = append(when, textSpan(", in "), c.rpc(o.RPC))
		}
		if o.Operation != "" {
			when = append(when, textSpan(", for %s", purposeOf[o.Operation]))
		}
		rows = append(rows, row{when, listed(o.Commands, codeSpan), phrase(textSpan("%d", o.Calls)), phrase(exampleLink(o.Example))})
	}
	s.table("view-wide", header("When", "Commands", "Calls", "Example"), rows)
}

func (c *calleePages) messages(s *sheet, callee *survey.Callee) {
	s.heading(1, textSpan("What it receives"))
	if !callee.IsRPC {
		s.paragraph(textSpan("The SDK makes the method's arguments from the request of the RPC that runs it."))
	}
	if rpcs := callee.Relatives(); !callee.IsRPC && len(rpcs) > 3 {
		s.paragraph(slices.Concat(phrase(textSpan("See ")), listed(rpcs, c.rpc), phrase(textSpan(".")))...)
		return
	}
	messages := callee.Messages()
	for _, m := range messages {
		if len(messages) > 1 {
			s.heading(2, textSpan("In `%s`", m.RPC))
		}
		fieldTable(s, m.Request, m.Calls)
	}
	if callee.IsRPC {
		s.heading(1, textSpan("What it returns"))
		fieldTable(s, messages[0].Response, messages[0].Calls)
	}
}

func fieldTable(s *sheet, fields []*survey.Field, calls int) {
	if len(fields) == 0 {
		s.paragraph(textSpan("No field held a value in any run."))
		return
	}
	share := func(n int) []span {
		switch n {
		case 0:
			return phrase(textSpan("never"))
		case calls:
			return phrase(textSpan("always"))
		}
		return phrase(textSpan("%d of %d", n, calls))
	}
	var rows []row
	var names []string
	for _, f := range fields {
		example := []rune(trace.Show(f.Example))
		if len(example) > 140 {
			example = append(example[:139], '…')
		}
		rows = append(rows, row{phrase(callLink(codeSpan(f.Name), f.Where)), share(f.Set), share(f.Unknown), phrase(codeSpan(string(example)))})
		names = append(names, f.Name)
	}
	s.table("view-fields", header("Field", "Seen set", "Seen unknown", "Example"), rows)
	s.Search = append(s.Search, searchEntry{Text: strings.Join(names, " ")})
}
