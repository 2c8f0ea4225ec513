// Package suites holds no code, only the two test suites behind the promise of
// tfrun check. The mutation suite shows that it misses no change, and the
// stability suite that it raises no false alarm. Both run the real command with
// real Terraform.
package suites
