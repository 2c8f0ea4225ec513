package expect

import (
	"maps"
	"slices"
	"strings"
)

// rpcFields lists the fields that a trace can hold of each RPC's request and
// response. A test holds it against the protocol's descriptors.
var rpcFields = map[string][2]string{
	"GetMetadata":                     {"", "server_capabilities"},
	"GetProviderSchema":               {"", "provider resource_schemas data_source_schemas server_capabilities functions ephemeral_resource_schemas list_resource_schemas state_store_schemas action_schemas"},
	"GetResourceIdentitySchemas":      {"", "identity_schemas"},
	"GetFunctions":                    {"", "functions"},
	"ValidateProviderConfig":          {"config", "prepared_config"},
	"ConfigureProvider":               {"config client_capabilities", ""},
	"StopProvider":                    {"", "Error"},
	"ValidateResourceConfig":          {"config client_capabilities", ""},
	"UpgradeResourceState":            {"version raw_state", "upgraded_state"},
	"UpgradeResourceIdentity":         {"version raw_identity", "upgraded_identity"},
	"ReadResource":                    {"current_state private provider_meta client_capabilities current_identity", "new_state private deferred new_identity"},
	"PlanResourceChange":              {"prior_state proposed_new_state config prior_private provider_meta client_capabilities prior_identity", "planned_state requires_replace planned_private legacy_type_system deferred planned_identity"},
	"ApplyResourceChange":             {"prior_state planned_state config planned_private provider_meta planned_identity", "new_state private legacy_type_system new_identity"},
	"ImportResourceState":             {"id client_capabilities identity", "imported_resources deferred"},
	"MoveResourceState":               {"source_provider_address source_type_name source_schema_version source_state source_private source_identity source_identity_schema_version", "target_state target_private target_identity"},
	"GenerateResourceConfig":          {"state", "config"},
	"ValidateDataResourceConfig":      {"config", ""},
	"ReadDataSource":                  {"config provider_meta client_capabilities", "state deferred"},
	"ValidateEphemeralResourceConfig": {"config", ""},
	"OpenEphemeralResource":           {"config client_capabilities", "renew_at result private deferred"},
	"RenewEphemeralResource":          {"private", "renew_at private"},
	"CloseEphemeralResource":          {"private", ""},
	"ValidateListResourceConfig":      {"config include_resource_object limit", ""},
	"ListResource":                    {"config include_resource_object limit", "events"},
	"CallFunction":                    {"arguments", "result error"},
	"ValidateActionConfig":            {"config", ""},
	"PlanAction":                      {"config client_capabilities", "deferred"},
	"InvokeAction":                    {"config client_capabilities", "events"},
	"ValidateStateStoreConfig":        {"config", ""},
	"ConfigureStateStore":             {"config capabilities", "capabilities"},
	"ReadStateBytes":                  {"state_id", "events"},
	"WriteStateBytes":                 {"meta bytes total_length range", ""},
	"LockState":                       {"state_id operation", "lock_id"},
	"UnlockState":                     {"state_id lock_id", ""},
	"GetStates":                       {"", "state_ids"},
	"DeleteState":                     {"state_id", ""},
}

// rpcs returns the RPCs that the selected call can be, or be part of.
func (s *selector) rpcs() []string {
	name := strings.TrimSuffix(strings.TrimSuffix(s.Name, "Context"), "WithoutTimeout")
	switch {
	case s.level == rpcLevel:
		return []string{s.rpc}
	case name == "Create" || name == "Update" || name == "Delete":
		return []string{"ApplyResourceChange"}
	case name == "Read":
		return []string{"ReadResource", "ReadDataSource"}
	case name == "ModifyPlan":
		return []string{"PlanResourceChange", "PlanAction"}
	case name == "CustomizeDiff" || strings.HasPrefix(name, "PlanModify"):
		return []string{"PlanResourceChange"}
	case name == "ImportState":
		return []string{"ImportResourceState"}
	case name == "provider.Configure":
		return []string{"ConfigureProvider"}
	}
	return slices.Collect(maps.Keys(rpcFields))
}

// fields returns the names in the requests (side 0) or responses (side 1) of RPCs.
func fields(rpcs []string, side int) []string {
	var all []string
	for _, rpc := range rpcs {
		all = append(all, strings.Fields(rpcFields[rpc][side])...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}
