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

// next returns the number in a field plus one. A missing field counts as 0.
func (o object) next(field string) json.Number {
	number, _ := o[field].(json.Number)
	n, _ := number.Int64()
	return json.Number(strconv.FormatInt(n+1, 10))
}

func restartServer(server object) error {
	server["restarts"] = server.next("restarts")
	return nil
}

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

// countRevision numbers an object's writes from 1.
func countRevision(obj, old object) error {
	obj["revision"] = old.next("revision")
	return nil
}
