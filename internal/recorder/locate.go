package recorder

import (
	"math"
	"slices"
	"sort"
	"strings"

	"tfrun/internal/addrs"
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
	// A connection that serves only schemas is the schema phase, if it comes
	// before the first walk that has work for a provider.
	works, begun := map[int]bool{}, int64(math.MaxInt64)
	for i, it := range items {
		if !strings.HasPrefix(it.Call.RPC, "Get") {
			works[it.Connection] = true
			if n := walkAt(log, exchanges[i].Arrived); n > 0 {
				begun = min(begun, log.Walks[n-1].Started)
			}
		}
	}

	next := int64(math.MaxInt64)
	for i, it := range slices.Backward(items) {
		c, arrived := &it.Call, exchanges[i].Arrived
		c.Phase = trace.PhaseSchema
		if n := walkAt(log, arrived); n > 0 && (works[it.Connection] || begun < arrived) {
			walk := log.Walks[n-1]
			c.Walk, c.Phase, it.Prelude = n, walk.Phase, arrived <= walk.Started
			// A provider that only the state names is first needed after validation.
			switch {
			case works[it.Connection]:
			case it.Prelude:
				c.Phase = trace.PhaseSchema
			case walk.Ended > 0 && walk.Ended < arrived && n < len(log.Walks):
				c.Walk, c.Phase = n+1, trace.PhaseSchema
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

// walkAt returns the number of the walk that a position in the log lies in, or 0.
func walkAt(log *corelog.Log, offset int64) int {
	return sort.Search(len(log.Walks), func(i int) bool { return log.Walks[i].Prepared >= offset })
}

// nameActions pairs each InvokeAction with the line that announced it. The log
// has no marker for it, but Terraform prints that line just before the call.
func nameActions(items []*order.Item, invocations []printed.Work) {
	for _, it := range items {
		for c := &it.Call; c.RPC == "InvokeAction" && c.Address == "" && len(invocations) > 0; invocations = invocations[1:] {
			if _, name := addrs.Type(invocations[0].Address); name == c.Type {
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
		b := block{c.Walk, addrs.Keyless(c.Address)}
		if c.RPC == "OpenEphemeralResource" {
			opened[b] = append(opened[b], c.Address)
		} else if c.RPC == "CloseEphemeralResource" && len(opened[b]) == 1 {
			c.Address = opened[b][0]
		}
	}
}
