package demo

import (
	"context"
	"fmt"
	"regexp"

	"github.com/hashicorp/terraform-plugin-framework/function"
)

// nameOfFunction is provider::demo::name_of, which gives "web" for "web-1".
type nameOfFunction struct{}

func newNameOfFunction() function.Function { return &nameOfFunction{} }

var idPattern = regexp.MustCompile(`^(.+)-[0-9]+$`)

func (f *nameOfFunction) Metadata(_ context.Context, _ function.MetadataRequest, resp *function.MetadataResponse) {
	resp.Name = "name_of"
}

func (f *nameOfFunction) Definition(_ context.Context, _ function.DefinitionRequest, resp *function.DefinitionResponse) {
	resp.Definition = function.Definition{
		Summary:    "Returns the name that an object was created with.",
		Parameters: []function.Parameter{function.StringParameter{Name: "id"}},
		Return:     function.StringReturn{},
	}
}

func (f *nameOfFunction) Run(ctx context.Context, req function.RunRequest, resp *function.RunResponse) {
	var id string
	if resp.Error = req.Arguments.Get(ctx, &id); resp.Error != nil {
		return
	}

	match := idPattern.FindStringSubmatch(id)
	if match == nil {
		resp.Error = function.NewArgumentFuncError(0, fmt.Sprintf("%q is not an id such as web-1", id))
		return
	}
	resp.Error = resp.Result.Set(ctx, match[1])
}
