package examplesprovider

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// The providers' behaviour is tested by the guide, with real Terraform. This
// covers the releases and resources that no page combines.
func TestEveryReleaseHasValidSchemas(t *testing.T) {
	for release := 1; release <= Releases; release++ {
		if err := SDKv2(release, "").InternalValidate(); err != nil {
			t.Errorf("sdkv2 release %d: %v", release, err)
		}

		server := providerserver.NewProtocol6(Demo(release, ""))()
		resp, err := server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range resp.Diagnostics {
			t.Errorf("demo release %d: %s: %s", release, d.Summary, d.Detail)
		}
		if _, has := resp.ResourceSchemas["demo_vm"]; has != (release == 1) {
			t.Errorf("demo release %d has demo_vm: %t", release, has)
		}
	}
}
