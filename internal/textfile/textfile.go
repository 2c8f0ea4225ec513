// Package textfile turns a file as an editor saved it into plain UTF-8.
package textfile

import (
	"bytes"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tfrun/internal/problem"
)

// MaxSize limits a page or a configuration file, in bytes.
const MaxSize = 1 << 20

// Read returns a file's bytes, but of a larger one no more than Decode needs
// to refuse it.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, MaxSize+1))
}

// Decode returns a copy of src as UTF-8 with LF line endings and no BOM. The
// name is for the problem that it returns if src is too large or is not text.
func Decode(name string, src []byte) ([]byte, error) {
	if len(src) > MaxSize {
		return nil, problem.At(name, 0, "the file is larger than the limit of %d MiB", MaxSize>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), src)
	if err != nil {
		return nil, problem.At(name, 0, "cannot decode the file: %v", err)
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	n := 0
	for line := range bytes.Lines(text) {
		n++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, problem.At(name, n, "this line is not UTF-8 text; save the file as UTF-8")
		}
	}
	return text, nil
}
