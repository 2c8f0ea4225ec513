package api

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
)

// lifecycleCollections are those that the guide's lifecycle pages use.
func lifecycleCollections() map[string]rules {
	return map[string]rules{
		"servers":  {verbs: map[string]func(object) error{"restart": restartServer}},
		"disks":    {},
		"logins":   {},
		"networks": {store: countRevision},
		"notes":    {store: storeNote},
		"tokens":   {show: showToken, transient: true},
	}
}

// count sets a field of obj to one more than it was in old. A missing one counts as 0.
func count(field string, obj, old object) error {
	var n int64
	if last, ok := old[field]; ok {
		var err error
		if n, err = strconv.ParseInt(fmt.Sprint(last), 10, 64); err != nil {
			return fmt.Errorf("the field %q is %v, not a whole number", field, last)
		}
	}
	obj[field] = json.Number(strconv.FormatInt(n+1, 10))
	return nil
}

func restartServer(server object) error { return count("restarts", server, server) }

// countRevision numbers an object's writes from 1.
func countRevision(obj, old object) error { return count("revision", obj, old) }

// storeNote refuses a write that is based on an older revision.
func storeNote(note, old object) error {
	if seen, ok := note["revision"].(json.Number); ok && old != nil && seen != old["revision"] {
		return refuse(http.StatusConflict, "the note is at revision %v, not %v", old["revision"], seen)
	}
	return countRevision(note, old)
}

// showToken tells a token's secret once, to whoever creates it.
func showToken(method string, token object) {
	if method == http.MethodPost {
		sum := sha256.Sum256([]byte(token.text("id")))
		token["secret"] = fmt.Sprintf("tok_%x", sum[:8])
	}
}
