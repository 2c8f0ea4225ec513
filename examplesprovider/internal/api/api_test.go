package api

import (
	"fmt"
	"maps"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// send makes a request such as `GET /servers` and returns the status and body.
func send(a *API, line string) string {
	method, rest, _ := strings.Cut(line, " ")
	path, body, _ := strings.Cut(rest, " ")
	w := httptest.NewRecorder()
	a.ServeHTTP(w, httptest.NewRequest(method, path, strings.NewReader(body)))
	return strings.TrimSpace(fmt.Sprintf("%d %s", w.Code, w.Body))
}

// converse runs lines of the form "request => start of the answer".
func converse(t *testing.T, script string) *API {
	t.Helper()
	a := New()
	for line := range strings.Lines(strings.TrimSpace(script)) {
		request, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		if got := send(a, request); want == "" || !strings.HasPrefix(got, want) {
			t.Fatalf("%s\n got %s\nwant %s", request, got, want)
		}
	}
	return a
}

func TestConversations(t *testing.T) {
	for name, script := range map[string]string{
		"create, read, replace, delete": `
			POST /servers {"name":"web","size":"small"} => 201 {"id":"web-1","name":"web","size":"small"}
			GET /servers/web-1 => 200 {"id":"web-1","name":"web","size":"small"}
			PUT /servers/web-1 {"id":"other","name":"www"} => 200 {"id":"web-1","name":"www"}
			DELETE /servers/web-1 => 204
			GET /servers/web-1 => 404 {"error":"/servers/web-1 does not exist"}
			DELETE /servers/web-1 => 404`,
		"generations are per name and collection": `
			POST /servers {"name":"web"} => 201 {"id":"web-1"
			POST /servers {"name":"db"} => 201 {"id":"db-1"
			POST /disks {"name":"web"} => 201 {"id":"web-1"
			DELETE /servers/web-1 => 204
			POST /servers {"name":"web"} => 201 {"id":"web-2"`,
		"patch merges": `
			POST /servers {"name":"a","size":"s","tags":{"x":1,"y":2}} => 201
			PATCH /servers/a-1 {"size":null,"tags":{"x":null,"z":3}} => 200 {"id":"a-1","name":"a","tags":{"y":2,"z":3}}`,
		"a refused write changes nothing": `
			POST /servers {"name":"a","tags":{"x":1}} => 201
			PATCH /servers/a-1 {"name":null,"tags":{"x":2}} => 400
			GET /servers/a-1 => 200 {"id":"a-1","name":"a","tags":{"x":1}}`,
		"values come back as sent": `
			POST /servers {"name":"a/<b>","n":9007199254740993} => 201
			GET /servers/a%2F%3Cb%3E-1 => 200 {"id":"a/<b>-1","n":9007199254740993,"name":"a/<b>"}`,
		"lists are sorted and filtered": `
			GET /servers => 200 []
			POST /servers {"name":"b"} => 201
			POST /servers {"name":"a"} => 201
			POST /disks {"name":"c"} => 201
			GET /servers => 200 [{"id":"a-1","name":"a"},{"id":"b-1","name":"b"}]
			GET /servers?name=b => 200 [{"id":"b-1","name":"b"}]`,
		"projects": `
			POST /servers?project=p {"name":"a"} => 201
			PUT /servers/a-1?project=p {"name":"b"} => 200 {"id":"a-1","name":"b","project":"p"}
			GET /servers/a-1?project=q => 404
			GET /servers?project=q => 200 []
			GET /servers/a-1 => 200`,
		"bad requests": `
			GET /server/a-1 => 400 {"error":"the API has no collection \"server\"; it has
			POST /servers => 400 {"error":"the body must be one JSON object"}
			POST /servers null => 400
			POST /servers {"name":"a"} {} => 400
			POST /servers {"name":1} => 400 {"error":"the field \"name\"
			PUT /servers {} => 400 {"error":"the API has no operation PUT /servers"}
			POST /servers {"name":"a"} => 201 {"id":"a-1"`,
		"verbs": `
			POST /servers {"name":"a"} => 201
			POST /servers/a-1/restart => 200 {"id":"a-1","name":"a","restarts":1}
			PATCH /servers/a-1 {"restarts":"many"} => 200
			POST /servers/a-1/restart => 400 {"error":"the field \"restarts\" is many
			POST /servers/a-1/stop => 400
			POST /servers/b-1/restart => 404`,
		"a note refuses a stale write": `
			POST /notes {"name":"a"} => 201 {"id":"a-1","name":"a","revision":1}
			PATCH /notes/a-1 {"text":"x"} => 200 {"id":"a-1","name":"a","revision":2
			PUT /notes/a-1 {"name":"a","revision":1} => 409
			PUT /notes/a-1 {"name":"a","revision":2} => 200 {"id":"a-1","name":"a","revision":3}`,
		"a token's secret is told once": `
			POST /tokens {"name":"a"} => 201 {"id":"a-1","name":"a","secret":"tok_
			GET /tokens/a-1 => 200 {"id":"a-1","name":"a"}`,
		"a fault strikes once by default": `
			POST /faults {"method":"post","path":"/servers"} => 201
			GET /servers => 200
			POST /servers {"name":"a"} => 500 {"error":"internal server error"}
			POST /servers {"name":"a"} => 201 {"id":"a-1"`,
		"a fault skips, repeats and takes effect": `
			POST /faults {"method":"POST","path":"/servers","status":504,"message":"100% late","skip":1,"times":2,"takes_effect":true} => 201
			POST /servers {"name":"a"} => 201
			POST /servers {"name":"a"} => 504 {"error":"100% late"}
			POST /servers {"name":"a"} => 504
			POST /servers {"name":"a"} => 201 {"id":"a-4"`,
		"faults queue and clear": `
			POST /faults {"method":"GET","path":"/servers","status":429} => 201
			POST /faults {"method":"GET","path":"/servers","status":503,"times":9} => 201
			GET /servers => 429
			GET /servers => 503
			DELETE /faults => 204
			GET /servers => 200`,
		"a fault that cannot strike is refused": `
			POST /faults {"path":"/servers"} => 400
			POST /faults {"method":"GET","path":"servers"} => 400
			POST /faults {"method":"GET","path":"/server"} => 400
			POST /faults {"method":"GET","path":"/servers","status":200} => 400
			POST /faults {"method":"GET","path":"/servers","times":0} => 400
			POST /faults {"method":"GET","path":"/servers","count":2} => 400
			GET /servers => 200`,
	} {
		t.Run(name, func(t *testing.T) { converse(t, script) })
	}
}

func TestObjectsAndCreated(t *testing.T) {
	a := converse(t, `
		POST /servers {"name":"b"} => 201
		POST /servers {"name":"a"} => 201
		DELETE /servers/b-1 => 204
		POST /tokens {"name":"t"} => 201
		POST /faults {"method":"GET","path":"/servers"} => 201`)

	if got, want := slices.Sorted(maps.Keys(a.Objects())), []string{"/servers/a-1", "/tokens/t-1"}; !slices.Equal(got, want) {
		t.Errorf("Objects has %v, want %v", got, want)
	}
	if got, want := a.Created(), []string{"/servers/b-1", "/servers/a-1"}; !slices.Equal(got, want) {
		t.Errorf("Created is %v, want %v", got, want)
	}
}

// Terraform creates independent resources in any order, and at once.
func TestOrderOfCreationDoesNotShow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfDistinct(rapid.StringMatching(`[ab1-]{1,4}`), rapid.ID).Draw(t, "names")
		inOrder, atOnce := New(), New()
		var wg sync.WaitGroup
		for i := range names {
			send(inOrder, fmt.Sprintf(`POST /networks {"name":%q}`, names[i]))
			wg.Go(func() { send(atOnce, fmt.Sprintf(`POST /networks {"name":%q}`, names[len(names)-1-i])) })
		}
		wg.Wait()
		if a, b := send(inOrder, "GET /networks"), send(atOnce, "GET /networks"); a != b || len(atOnce.Objects()) != len(names) {
			t.Fatalf("in order: %s\nat once: %s", a, b)
		}
	})
}
