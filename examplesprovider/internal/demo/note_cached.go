package demo

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// cachedNoteResource is demo_note_cached, a deliberate mistake: it keeps
// revisions in the provider's memory, which does not last from plan to apply.
type cachedNoteResource struct {
	noteResource
	revisions *sync.Map // by path
}

// cachedNotes returns a constructor whose resources share one cache.
func cachedNotes() func() resource.Resource {
	revisions := &sync.Map{}
	return func() resource.Resource { return &cachedNoteResource{revisions: revisions} }
}

func (r *cachedNoteResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_note_cached"
}

func (r *cachedNoteResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state noteModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var note client.Note
	if !r.readObject(ctx, state.path(), &note, resp) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newNoteModel(note))...)
	r.revisions.Store(state.path(), note.Revision)
}

func (r *cachedNoteResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan noteModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	note := client.Note{Name: plan.Name.ValueString(), Text: plan.Text.ValueString()}
	// Mistake: Read ran in another process, so the cache is empty.
	if revision, ok := r.revisions.Load(plan.path()); ok {
		note.Revision = revision.(json.RawMessage)
	}
	if err := r.api.Put(ctx, plan.path(), note, &note); err != nil {
		resp.Diagnostics.AddError("Cannot update note", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newNoteModel(note))...)
}
