package explain

import (
	"encoding/json"
	"regexp"
	"strconv"

	"tfrun/internal/trace"
)

var quotedOld = regexp.MustCompile(`^was (?:(null)|cty\.(True|False)|cty\.StringVal\(("(?:[^"\\]|\\.)*")\)|cty\.\w*Number\w*Val\("?([-+.\de]+)"?\)), but now`)

// quotedValue reads the promised value from Terraform's message, where that is
// null or a primitive: was cty.StringVal("a"), but now ...
func quotedValue(reason string) (trace.Value, bool) {
	m := quotedOld.FindStringSubmatch(reason)
	switch {
	case m == nil:
		return nil, false
	case m[1] != "":
		return nil, true
	case m[2] != "":
		return m[2] == "True", true
	case m[4] != "":
		return json.Number(m[4]), json.Valid([]byte(m[4]))
	}
	text, err := strconv.Unquote(m[3])
	return text, err == nil
}
