//go:build aws

package own

import (
	"testing"

	"tfrun/internal/testenv"
)

// TestLargeSchema needs no network and no credentials: validate configures nothing.
func TestLargeSchema(t *testing.T) {
	p := testenv.NewProject(t, map[string]string{
		"tfrun.yaml": declare(t, "aws", testenv.AWSVersion),
		"content/index.md": testenv.Block("validate", `#| expect:
#|   calls: [{call: ValidateResourceConfig, type: aws_sqs_queue, request: {config.name: jobs}}]
resource "aws_sqs_queue" "q" { name = "jobs" }`),
	})
	p.Run(0, "update")
	p.Run(0, "check")
	p.Run(0, "build")
	if size := len(p.Read("public/trace.json")); size > 50_000 {
		t.Errorf("trace.json has %d bytes; it should describe only the type in use", size)
	}
}
