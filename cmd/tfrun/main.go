// Command tfrun builds a documentation site whose Terraform examples are run,
// traced and checked.
package main

import "os"

func main() {
	deferCollection()
	os.Exit(run(os.Args[1:]))
}
