package page

// Expect is what a step's expect option asserts.
type Expect struct {
	// Error and Warning are texts that some diagnostic of that severity contains.
	Error, Warning []string
}
