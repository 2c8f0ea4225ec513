//go:build unix

package engine

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"

	"tfrun/internal/trace"
)

var wanted = trace.Engine{Name: "terraform", Version: "1.2.3"}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// releaseSite serves one signed release in the layout of HashiCorp's site, and
// returns a Finder that trusts it and has nothing on its PATH.
func releaseSite(t *testing.T) (Finder, map[string][]byte) {
	t.Setenv("PATH", t.TempDir())
	var archive, signature, key bytes.Buffer
	z := zip.NewWriter(&archive)
	w, err := z.Create("terraform")
	must(t, err)
	fmt.Fprint(w, "#!/bin/sh\necho Terraform v1.2.3\n")
	must(t, z.Close())

	name := fmt.Sprintf("terraform_1.2.3_%s_%s.zip", runtime.GOOS, runtime.GOARCH)
	sums := fmt.Sprintf("%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	signer, err := openpgp.NewEntity("test", "", "", &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA})
	must(t, err)
	armored, err := armor.Encode(&key, openpgp.PublicKeyType, nil)
	must(t, err, signer.Serialize(armored), armored.Close(), openpgp.DetachSign(&signature, signer, strings.NewReader(sums), nil))

	files := map[string][]byte{name: archive.Bytes(), "SUMS": []byte(sums), "t_SHA256SUMS.sig": signature.Bytes()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", map[string]string{".json": "application/json", ".zip": "application/zip"}[path.Ext(r.URL.Path)])
		_, _ = w.Write(files[path.Base(r.URL.Path)])
	}))
	t.Cleanup(server.Close)
	files["index.json"] = fmt.Appendf(nil, `{"name": "terraform", "version": "1.2.3", "shasums": "SUMS", "shasums_signatures": ["t_SHA256SUMS.sig"],
		"builds": [{"name": "terraform", "version": "1.2.3", "os": %q, "arch": %q, "filename": %q, "url": %q}]}`,
		runtime.GOOS, runtime.GOARCH, name, server.URL+"/terraform/1.2.3/"+name)
	return Finder{CacheDir: t.TempDir(), releasesURL: server.URL, releasesKey: key.String()}, files
}

func TestAPinnedEngineIsDownloadedOnce(t *testing.T) {
	f, files := releaseSite(t)
	e, err := f.Pinned(context.Background(), wanted)
	if err != nil || e.Engine != wanted || !strings.HasPrefix(e.Path, f.CacheDir) {
		t.Fatal(e, err)
	}
	clear(files)
	if again, err := f.Pinned(context.Background(), wanted); err != nil || again != e {
		t.Error(again, err)
	}
	if left, _ := os.ReadDir(filepath.Dir(e.Path)); len(left) != 1 {
		t.Errorf("beside the binary lie %v", left)
	}
}

func TestADamagedEngineIsInstalledAgain(t *testing.T) {
	f, _ := releaseSite(t)
	must(t, os.MkdirAll(filepath.Dir(f.cachedPath(wanted)), 0o700), os.WriteFile(f.cachedPath(wanted), []byte("half"), 0o700))
	if e, err := f.Pinned(context.Background(), wanted); err != nil || e.Engine != wanted {
		t.Fatal(e, err)
	}
}

func TestADownloadThatFailsItsSignatureIsRefused(t *testing.T) {
	f, files := releaseSite(t)
	files["SUMS"] = append(files["SUMS"], '\n')
	if _, err := f.Pinned(context.Background(), wanted); err == nil || !strings.Contains(err.Error(), "signature") {
		t.Errorf("got %v", err)
	}
	if _, ok := f.Installed(context.Background(), wanted); ok {
		t.Error("it was installed all the same")
	}
}
