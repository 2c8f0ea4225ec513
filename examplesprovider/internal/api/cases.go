package api

// caseCollections are those that the guide's case studies and failures use.
func caseCollections() map[string]rules {
	return map[string]rules{}
}
