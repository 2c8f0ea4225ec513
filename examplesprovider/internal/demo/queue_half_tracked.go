package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// halfTrackedQueueResource is demo_queue_half_tracked, a deliberate mistake.
type halfTrackedQueueResource struct{ trackedQueueResource }

func (r *halfTrackedQueueResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_queue_half_tracked"
}

func (r *halfTrackedQueueResource) ModifyPlan(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse) {
	// Mistake: when the modifier alone causes an update, the plan keeps the old revision.
}
