package page

// Requires is a step's constraint on the engine, as its author wrote it.
type Requires string

// Allows reports whether the step runs on an engine.
func (r Requires) Allows(name, version string) bool { return r == "" }
