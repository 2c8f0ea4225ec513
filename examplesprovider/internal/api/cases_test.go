package api

import "testing"

func TestCaseCollections(t *testing.T) {
	for name, script := range map[string]string{
		"a volume remembers its last resize": `
			POST /volumes {"name":"a","size":1} => 201 {"id":"a-1","labels":[],"name":"a","revision":1,"size":1,"type":"ssd"}
			PUT /volumes/a-1 {"name":"a","size":1} => 200 {"id":"a-1","labels":[],"name":"a","revision":2,"size":1
			PUT /volumes/a-1 {"name":"a","size":2} => 200 {"id":"a-1","labels":[],"name":"a","resized_from":1,"revision":3
			PUT /volumes/a-1 {"name":"a","size":2} => 200 {"id":"a-1","labels":[],"name":"a","resized_from":1,"revision":4`,
		"a queue tells no tier from an empty one": `
			POST /queues {"name":"a","tier":""} => 201 {"id":"a-1","name":"a","revision":1,"tier":""}
			PUT /queues/a-1 {"name":"a"} => 200 {"id":"a-1","name":"a","revision":2,"tier":"standard"}`,
		"spellings of a host share their generations": `
			POST /hosts {"name":"Foo"} => 201 {"id":"foo-1","name":"foo"}
			POST /hosts {"name":"FOO"} => 201 {"id":"foo-2","name":"foo"}`,
		"a cluster is started separately": `
			POST /clusters {"name":"a","status":"running"} => 201 {"id":"a-1","name":"a","status":"stopped"}
			POST /clusters/a-1/start => 200 {"id":"a-1","name":"a","status":"running"}
			POST /clusters/a-1/start => 409`,
		"a firewall's rules need ports": `
			POST /firewalls {"name":"a","rules":[1]} => 400
			POST /firewalls {"name":"a","rules":[{}]} => 400
			POST /firewalls {"name":"a","rules":[{"port":22}]} => 201 {"id":"a-1","name":"a","rules":[{"id":"rule-22","port":22}]}`,
	} {
		t.Run(name, func(t *testing.T) { converse(t, script) })
	}
}
