package recorder

import (
	"math"
	"strings"

	"tfrun/internal/address"
	"tfrun/internal/corelog"
	"tfrun/internal/order"
	"tfrun/internal/printed"
	"tfrun/internal/proxy"
	"tfrun/internal/trace"
)

// locate gives each call its walk, its phase and, where it can be known, its address.
func locate(items []*order.Item, exchanges []*proxy.Exchange, log *corelog.Log, command string, invocations []printed.Work) {
	// A query cannot be held to a parallelism of 1, so its log says nothing sure.
	serial := command != "query"
	works := map[int]bool{}
	for _, it := range items {
		works[it.Connection] = works[it.Connection] || !strings.HasPrefix(it.Call.RPC, "Get")
	}

	next := int64(math.MaxInt64)
	for i := len(items) - 1; i >= 0; i-- {
		it, arrived := items[i], exchanges[i].Arrived
		c := &it.Call
		c.Phase = trace.PhaseSchema
		for n, walk := range log.Walks {
			// A connection that only serves schemas may come while the first graph is built.
			if walk.Prepared < arrived && (works[it.Connection] || log.Walks[0].Started < arrived) {
				c.Walk, c.Phase, it.Prelude = n+1, walk.Phase, arrived <= walk.Started
			}
		}
		if serial && c.Walk > 0 && c.Phase != trace.PhaseValidate {
			it.Object, _ = log.Object(c, arrived, next)
		}
		if c.Type != "" {
			c.Address, c.Deposed = it.Object.Address, it.Object.DeposedKey != ""
		}
		if c.Type != "" && c.RPC != "CallFunction" && c.RPC != "RenewEphemeralResource" {
			next = arrived
		}
	}
	nameActions(items, invocations)
	nameClosed(items)
}

// nameActions pairs each InvokeAction with the line that announced it. The log
// has no marker for it, but Terraform prints that line just before the call.
func nameActions(items []*order.Item, invocations []printed.Work) {
	for _, it := range items {
		for c := &it.Call; c.RPC == "InvokeAction" && c.Address == "" && len(invocations) > 0; invocations = invocations[1:] {
			if _, name := address.Type(invocations[0].Address); name == c.Type {
				c.Address, it.Trigger = invocations[0].Address, invocations[0].Trigger
			}
		}
	}
}

// nameClosed refines the address of a CloseEphemeralResource, which the log
// gives as a block, to the instance if the block has only one.
func nameClosed(items []*order.Item) {
	type block struct {
		walk    int
		address string
	}
	opened := map[block][]string{}
	for _, it := range items {
		c := &it.Call
		b := block{c.Walk, address.Keyless(c.Address)}
		if c.RPC == "OpenEphemeralResource" {
			opened[b] = append(opened[b], c.Address)
		} else if c.RPC == "CloseEphemeralResource" && len(opened[b]) == 1 {
			c.Address = opened[b][0]
		}
	}
}
