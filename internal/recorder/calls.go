package recorder

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"tfrun/internal/order"
	"tfrun/internal/proxy"
	"tfrun/internal/sdklog"
	"tfrun/internal/trace"
	"tfrun/internal/wire"
)

// decode makes an item of each exchange, at the same index.
func decode(exchanges []*proxy.Exchange, schemas trace.Schemas) ([]*order.Item, error) {
	offered := map[string]*wire.Schemas{}
	items := make([]*order.Item, len(exchanges))
	for i, x := range exchanges {
		provider := x.Connection.Provider
		it := &order.Item{Source: provider.Source, Connection: x.Connection.Number}
		it.Call = trace.Call{Provider: provider.Name, RPC: x.Method.RPC}
		if x.Err != nil {
			it.Call.Error = status.Convert(x.Err).Message()
		}
		err := x.Method.Decode(&it.Call, x.Request, x.Responses)
		if err == nil && it.Call.RPC == "GetProviderSchema" && len(x.Responses) == 1 && offered[provider.Name] == nil {
			offered[provider.Name], err = x.Method.Schemas(x.Responses[0])
		}
		if err != nil {
			return nil, err
		}
		if it.Call.RPC == "ListResource" {
			cutAtLimit(&it.Call)
		}
		items[i] = it
	}

	type used struct{ provider, kind, name string }
	seen := map[used]bool{}
	for _, it := range items {
		c := &it.Call
		rpc, _ := trace.LookupRPC(c.RPC)
		u := used{c.Provider, rpc.Kind, c.Type}
		if rpc.Kind == "provider" {
			u.name = c.Provider
		}
		if s := offered[c.Provider]; s != nil && !seen[u] {
			seen[u] = true
			kinds := []string{u.kind}
			if u.kind == "list" {
				kinds = append(kinds, "resource") // A list yields resource objects.
			}
			for _, kind := range kinds {
				if schema := s.Attribute(kind, u.name); schema != nil {
					schemas[trace.SchemaKey(kind, u.name)] = schema
				}
			}
		}
		wire.Conform(c, schemas.For(c))
	}

	// Only what the step uses, or a new resource type would change every trace.
	described := map[string]bool{}
	for _, it := range items {
		if c := &it.Call; c.RPC == "GetProviderSchema" && !described[c.Provider] {
			described[c.Provider] = true
			for u := range seen {
				if u.provider == c.Provider {
					offered[u.provider].Describe(c.Response, u.kind, u.name)
				}
			}
		}
	}
	return items, nil
}

// addMethods fills in what each provider did inside each call.
func addMethods(items []*order.Item, exchanges []*proxy.Exchange) {
	logs := map[*proxy.Connection]map[string][]sdklog.Handled{}
	used := map[string]bool{}
	for i, x := range exchanges {
		c := &items[i].Call
		used[c.Type] = true
		if logs[x.Connection] == nil {
			logs[x.Connection] = sdklog.Parse(x.Connection.Log)
		}
		if queue := logs[x.Connection][c.RPC]; len(queue) > 0 {
			c.Methods, c.Requests = queue[0].Methods, queue[0].Requests
			logs[x.Connection][c.RPC] = queue[1:]
		}
	}

	// In a muxed provider some types have methods in the log and some do not.
	type subject struct{ provider, typeName string }
	reports := map[subject]bool{}
	for _, it := range items {
		s := subject{it.Call.Provider, it.Call.Type}
		reports[s] = reports[s] || len(it.Call.Methods) > 0
	}
	for i, it := range items {
		c, provider := &it.Call, exchanges[i].Connection.Provider
		c.Methods = slices.DeleteFunc(c.Methods, func(m trace.Method) bool { return m.Name == "Schema" && !used[m.Description] })
		if m, ok := sdklog.Infer(c); ok && !reports[subject{c.Provider, c.Type}] && !provider.Reports {
			m.Requests, c.Requests = c.Requests, nil
			c.Methods = []trace.Method{m}
		}
		for j := range c.Methods {
			if provider.Declaration != nil {
				c.Methods[j].Source = provider.Declaration(c, &c.Methods[j])
			}
		}
	}
}

// crash reports a provider that could not start, panicked or went away.
func crash(items []*order.Item, exchanges []*proxy.Exchange) (fault, stack string) {
	for i, x := range exchanges {
		c := &items[i].Call
		switch {
		case x.Connection.StartErr != nil:
			return fmt.Sprintf("provider %s did not start", c.Provider), x.Connection.StartErr.Error()
		case status.Code(x.Err) != codes.Unavailable:
			continue
		}
		where := strings.TrimSuffix(c.RPC+" of "+c.Subject(), " of ")
		if n := len(c.Methods); n > 0 {
			where = c.Methods[n-1].Name + ", during " + where
		}
		if stack = sdklog.Crash(x.Connection.Log); stack != "" {
			return fmt.Sprintf("provider %s panicked in %s", c.Provider, where), stack
		}
		return fmt.Sprintf("provider %s exited in %s", c.Provider, where), sdklog.PlainText(x.Connection.Log)
	}
	return "", ""
}

// cutAtLimit ends a list where Terraform stops reading it. Terraform then hangs up,
// and how much more the provider has sent by then is chance.
func cutAtLimit(c *trace.Call) {
	events, _ := c.Response["events"].([]trace.Value)
	results := 0
	for i, event := range events {
		if fields, _ := event.(trace.Object); fields["identity"] == nil {
			continue
		}
		if results++; trace.Show(c.Request["limit"]) == strconv.Itoa(results) {
			c.Response["events"], c.Error = events[:i+1], ""
			return
		}
	}
}
