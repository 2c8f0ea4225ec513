package api

// lifecycleCollections are those that the guide's lifecycle pages use.
func lifecycleCollections() map[string]rules {
	return map[string]rules{
		"servers": {},
	}
}
