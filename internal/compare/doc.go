// Package compare says how the steps of a page behave on other engines, and
// keeps that in a file beside the page, which is checked like a snapshot.
//
// Most of what tells two engines apart shows in every step: an RPC that one of
// them lacks, its name in the output. These habits are stated once and taken
// out of both records. Only a step whose records still differ is reported.
package compare
