package sdkv2

import (
	"context"
	"fmt"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// diskUpgraders each go one version up. The SDK runs them one after another.
func diskUpgraders() []schema.StateUpgrader {
	return []schema.StateUpgrader{
		{Version: 0, Type: diskVersions[0].stateType(), Upgrade: upgradeDiskV0},
		{Version: 1, Type: diskVersions[1].stateType(), Upgrade: upgradeDiskV1},
	}
}

func (v diskVersion) stateType() cty.Type {
	return (&schema.Resource{Schema: v.schema()}).CoreConfigSchema().ImpliedType()
}

func upgradeDiskV0(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	state["size_gb"] = state["size"]
	delete(state, "size")
	return state, nil
}

func upgradeDiskV1(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
	// The state is decoded JSON, in which every number is a float64.
	gigabytes, ok := state["size_gb"].(float64)
	if !ok {
		return nil, fmt.Errorf("size_gb in the stored state is %v, not a number", state["size_gb"])
	}
	state["size_mb"] = gigabytes * 1024
	delete(state, "size_gb")
	return state, nil
}
