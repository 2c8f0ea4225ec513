package demo

import (
	"context"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// cachedDocumentResource is demo_document_cached, a deliberate mistake: it keeps
// etags in the provider's memory, which does not last from plan to apply.
type cachedDocumentResource struct {
	documentResource
	etags *sync.Map // by path
}

// cachedDocuments returns a constructor whose resources share one cache.
func cachedDocuments() func() resource.Resource {
	etags := &sync.Map{}
	return func() resource.Resource { return &cachedDocumentResource{etags: etags} }
}

func (r *cachedDocumentResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_document_cached"
}

func (r *cachedDocumentResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state documentModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var document client.Document
	if !r.readObject(ctx, state.path(), &document, resp) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newDocumentModel(document))...)
	r.etags.Store(state.path(), document.ETag)
}

func (r *cachedDocumentResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan documentModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	document := plan.request()
	// Mistake: Read ran in another process, so the cache is empty.
	if etag, ok := r.etags.Load(plan.path()); ok {
		document.ETag = etag.(string)
	}
	if err := r.api.Put(ctx, plan.path(), document, &document); err != nil {
		resp.Diagnostics.AddError("Cannot update document", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newDocumentModel(document))...)
}
