package trace

import "slices"

// RPC is one call of the plugin protocol.
type RPC struct {
	Name string
	// Protocol5 is the name in protocol 5, where that differs.
	Protocol5 string
	// Kind is what the RPC is about: provider, resource, data, ephemeral, list,
	// function, action or state_store.
	Kind string
}

// RPCs lists every call of protocol 6.
var RPCs = []RPC{
	{"GetMetadata", "", "provider"},
	{"GetProviderSchema", "GetSchema", "provider"},
	{"GetResourceIdentitySchemas", "", "provider"},
	{"GetFunctions", "", "provider"},
	{"ValidateProviderConfig", "PrepareProviderConfig", "provider"},
	{"ConfigureProvider", "Configure", "provider"},
	{"StopProvider", "Stop", "provider"},
	{"ValidateResourceConfig", "ValidateResourceTypeConfig", "resource"},
	{"UpgradeResourceState", "", "resource"},
	{"UpgradeResourceIdentity", "", "resource"},
	{"ReadResource", "", "resource"},
	{"PlanResourceChange", "", "resource"},
	{"ApplyResourceChange", "", "resource"},
	{"ImportResourceState", "", "resource"},
	{"MoveResourceState", "", "resource"},
	{"GenerateResourceConfig", "", "resource"},
	{"ValidateDataResourceConfig", "ValidateDataSourceConfig", "data"},
	{"ReadDataSource", "", "data"},
	{"ValidateEphemeralResourceConfig", "", "ephemeral"},
	{"OpenEphemeralResource", "", "ephemeral"},
	{"RenewEphemeralResource", "", "ephemeral"},
	{"CloseEphemeralResource", "", "ephemeral"},
	{"ValidateListResourceConfig", "", "list"},
	{"ListResource", "", "list"},
	{"CallFunction", "", "function"},
	{"ValidateActionConfig", "", "action"},
	{"PlanAction", "", "action"},
	{"InvokeAction", "", "action"},
	{"ValidateStateStoreConfig", "", "state_store"},
	{"ConfigureStateStore", "", "state_store"},
	{"ReadStateBytes", "", "state_store"},
	{"WriteStateBytes", "", "state_store"},
	{"LockState", "", "state_store"},
	{"UnlockState", "", "state_store"},
	{"GetStates", "", "state_store"},
	{"DeleteState", "", "state_store"},
}

// LookupRPC finds an RPC by its name in either protocol.
func LookupRPC(name string) (RPC, bool) {
	i := slices.IndexFunc(RPCs, func(r RPC) bool { return name != "" && (r.Name == name || r.Protocol5 == name) })
	if i < 0 {
		return RPC{Name: name}, false
	}
	return RPCs[i], true
}

// MethodNames lists every Method.Name and Method.Field that can be recorded.
func MethodNames() []string {
	names := []string{
		"provider.Metadata", "provider.Schema", "provider.MetaSchema", "provider.Resources",
		"provider.DataSources", "provider.EphemeralResources", "provider.Functions",
		"provider.ListResources", "provider.Actions", "provider.StateStores",
		"provider.ValidateConfig", "provider.ValidateProvider", "provider.Configure",

		"Configure", "ValidateConfig", "ModifyPlan", "Create", "Read", "Update", "Delete",
		"ImportState", "UpgradeState", "StateUpgrader", "MoveState", "StateMover",
		"UpgradeIdentity", "IdentityUpgrader", "Open", "Renew", "Close", "Run", "Invoke", "List",
		"ValidateResource", "ValidateDataSource", "ValidateEphemeralResource", "ValidateAction",
		"ValidateListResourceConfig", "ValidateAttribute", "ValidateParameter",
		"SemanticEquals", "StringSemanticEquals", "Default", "Schema",

		"CustomizeDiff", "DiffSuppressFunc", "StateFunc", "DefaultFunc", "ValidateFunc",
		"ValidateDiagFunc", "ValidateRawResourceConfigFuncs", "StateContext",
		"ConfigureContextFunc", "Upgrade",
	}
	for _, crud := range []string{"Create", "Read", "Update", "Delete"} {
		names = append(names, crud+"Context", crud+"WithoutTimeout")
	}
	for _, kind := range []string{
		"Bool", "Dynamic", "Float32", "Float64", "Int32", "Int64", "List", "Map", "Number", "Object", "Set", "String",
	} {
		names = append(names, "PlanModify"+kind, "Validate"+kind)
	}
	return names
}
