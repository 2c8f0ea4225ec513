package compare

import (
	"maps"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// habits are the ways in which an engine differs wherever it gets the chance.
// Each says what it finds, and takes it out of both runs. Their sentences hold
// nothing of the step, so that they read the same on every page.
var habits = []func(base, other *run, say *sentences){
	wording, schemaFetches, identities, lookups, capabilities,
}

// schemaFetches keeps only the first time that each provider is asked for its schema.
func schemaFetches(base, other *run, say *sentences) {
	repeats := func(r *run) int {
		seen := map[string]bool{}
		return r.drop(func(c *trace.Call) bool {
			again := c.RPC == "GetProviderSchema" && seen[c.Provider]
			seen[c.Provider] = seen[c.Provider] || c.RPC == "GetProviderSchema"
			return again
		})
	}
	switch a, b := repeats(base), repeats(other); {
	case b > a:
		say.add("fetches the schema again in every provider process")
	case b < a:
		say.add("fetches the schema only once where the provider allows it")
	}
}

// lookups drops the questions about a provider that only one engine asks.
func lookups(base, other *run, say *sentences) {
	for _, rpc := range []string{"GetMetadata", "GetResourceIdentitySchemas", "GetFunctions"} {
		is := func(c *trace.Call) bool { return c.RPC == rpc }
		switch a, b := base.calls(rpc), other.calls(rpc); {
		case a && !b:
			base.drop(is)
			say.add("does not call %s", rpc)
		case b && !a:
			other.drop(is)
			say.add("calls %s", rpc)
		}
	}
}

// identities drops resource identities if only one engine asks for their schemas.
func identities(base, other *run, say *sentences) {
	const rpc = "GetResourceIdentitySchemas"
	if base.calls(rpc) == other.calls(rpc) {
		return
	}
	var found bool
	for _, r := range []*run{base, other} {
		r.drop(func(c *trace.Call) bool { return c.RPC == "UpgradeResourceIdentity" })
		for _, c := range r.Calls {
			dropIdentities(c.Request)
			dropIdentities(c.Response)
			imported, _ := c.Response["imported_resources"].([]trace.Value)
			for _, resource := range imported {
				object, _ := trace.AsObject(resource)
				dropIdentities(object)
			}
		}
		for address, stored := range r.Stored {
			found = found || stored.Identity != nil
			stored.Identity = nil
			r.Stored[address] = stored
		}
	}
	if found && base.calls(rpc) {
		say.add("does not store, send or upgrade resource identities")
	} else if found {
		say.add("stores, sends and upgrades resource identities")
	}
}

func dropIdentities(message trace.Object) {
	maps.DeleteFunc(message, func(field string, _ any) bool { return strings.HasSuffix(field, "identity") })
}

// capabilities drops what the engine tells the provider about itself.
func capabilities(base, other *run, say *sentences) {
	const field = "client_capabilities"
	silent := !slices.ContainsFunc(other.Calls, func(c trace.Call) bool { return c.Request[field] != nil })
	for i, j := range match(base, other) {
		if j < 0 {
			continue
		}
		a, _ := trace.AsObject(base.Calls[i].Request[field])
		b, _ := trace.AsObject(other.Calls[j].Request[field])
		for _, name := range union(a, b) {
			switch {
			case silent:
				say.add("announces no client capabilities")
			case b[name] == nil:
				say.add("leaves out the client capability %s where %s announces it", name, base.engine.Title())
			case a[name] == nil:
				say.add("announces the client capability %s where %s leaves it out", name, base.engine.Title())
			}
		}
	}
	for _, c := range slices.Concat(base.Calls, other.Calls) {
		delete(c.Request, field)
	}
}

func union[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
