package expect

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/trace"
	"tfrun/internal/yamldoc"
)

func (v *validator) call(s *selector) {
	if !v.callName(s) {
		return
	}
	if s.Address != "" {
		v.address(s.Line, s.Address)
	}
	if !v.inUnreadModule("") {
		v.declared(s.Line, "type", s.Type, v.types)
		v.declared(s.Line, "provider", s.Provider, v.providers)
	}
	for side, values := range [][]page.Value{s.Request, s.Response} {
		known := fields(s.rpcs(), side)
		for _, value := range values {
			if path := v.path(value.Line, value.Key); len(path) > 0 && !slices.Contains(known, fmt.Sprint(path[0])) {
				choices := "; it has none"
				if len(known) > 0 {
					choices = yamldoc.Choices(fmt.Sprint(path[0]), known)
				}
				v.errorf(value.Line, "the %s of %s has no field %q%s", []string{"request", "response"}[side], s.Name, fmt.Sprint(path[0]), choices)
			}
		}
	}
	for _, value := range s.Body {
		v.path(value.Line, value.Key)
	}
	if reason := s.selectsNothing(); reason != "" {
		v.errorf(s.Line, "%s can match nothing: %s", s, reason)
	}
}

func (v *validator) callName(s *selector) bool {
	switch {
	case s.level == apiLevel && !slices.Contains(page.HTTPMethods, s.verb):
		v.errorf(s.Line, "unknown HTTP method %q%s", s.verb, yamldoc.Choices(s.verb, page.HTTPMethods))
	case s.level == apiLevel && s.target != "*" && !strings.HasPrefix(s.target, "/"):
		v.errorf(s.Line, "the path of an API request starts with a slash; did you mean %q?", s.verb+" /"+s.target)
	case slices.Contains(page.HTTPMethods, s.Name):
		v.errorf(s.Line, "an API request needs a path; did you mean %q?", s.Name+" *")
	case s.level == methodLevel && !slices.Contains(trace.MethodNames(), s.Name):
		names := trace.MethodNames()
		for _, rpc := range trace.RPCs {
			names = append(names, rpc.Name)
		}
		hint := problem.Suggest(s.Name, names)
		if strings.Contains(s.Name, " ") {
			hint = "; separate calls with commas, inside […]"
		}
		v.errorf(s.Line, "%q is no RPC, method or API request that tfrun records%s", s.Name, hint)
	default:
		return true
	}
	return false
}

// selectsNothing says why no event of any run can meet the narrowing, if so.
func (s *selector) selectsNothing() string {
	can := func(rpcs ...string) bool {
		return slices.ContainsFunc(s.rpcs(), func(rpc string) bool { return slices.Contains(rpcs, rpc) })
	}
	rpc, _ := trace.LookupRPC(s.rpc)
	ofProvider := rpc.Kind == "provider" || strings.HasPrefix(s.Name, "provider.")
	wholeResource := slices.Contains([]string{"Create", "Read", "Update", "Delete", "ModifyPlan", "CustomizeDiff", "ValidateConfig", "Configure", "ImportState"}, s.Name)
	switch {
	case (s.Path != "" || s.Description != "") && (s.level != methodLevel || wholeResource):
		return "only a validator, a plan modifier or the like has a path and a description"
	case (s.Status != 0 || len(s.Body) > 0) && s.level != apiLevel:
		return "only an API request has a body and a status"
	case s.Operation != "" && !can("PlanResourceChange", "ApplyResourceChange"):
		return "only PlanResourceChange and ApplyResourceChange have an operation"
	case ofProvider && s.Address+s.Type != "":
		return "a call of the provider itself has no address or type"
	case s.Address != "" && (s.Phase == trace.PhaseValidate || s.rpc == "CallFunction"):
		return "Terraform does not tell the address of such a call; use type"
	case s.Address != "" && s.Type != "" && s.Type != typeOf(s.Address):
		return "the address is of another type"
	case s.Address != "" && s.level == rpcLevel && rpc.Kind != kindOf(s.Address):
		return "that RPC is for another kind of block"
	}
	return ""
}
