package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"strconv"
	"strings"
)

// caseCollections are those that the guide's case studies and failures use.
func caseCollections() map[string]rules {
	return map[string]rules{
		"builds":      {},
		"clusters":    {store: storeCluster, verbs: map[string]func(object) error{"start": startCluster}},
		"databases":   {},
		"deployments": {},
		"documents":   {store: storeDocument},
		"firewalls":   {store: storeFirewall},
		"hosts":       {store: storeHost},
		"queues":      {store: storeQueue},
		"topics":      {},
		"volumes":     {store: storeVolume},
	}
}

// storeCluster leaves a new cluster stopped: starting it is a second request.
func storeCluster(obj, old object) error {
	if old == nil {
		obj["status"] = "stopped"
	}
	return nil
}

func startCluster(obj object) error {
	obj["status"] = "running"
	return nil
}

// storeDocument refuses a write that does not carry the current etag.
func storeDocument(obj, old object) error {
	if old != nil && obj.text("etag") != old.text("etag") {
		return refuse(http.StatusPreconditionFailed, "the etag %q is not the current one", obj.text("etag"))
	}
	obj["etag"] = fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(obj.text("content"))))
	return nil
}

// storeFirewall gives each rule an id that follows from its port.
func storeFirewall(obj, _ object) error {
	list, _ := obj["rules"].([]any)
	for _, element := range list {
		rule, ok := element.(map[string]any)
		if !ok || rule["port"] == nil {
			return errors.New("each rule must be an object with a port")
		}
		rule["id"] = fmt.Sprintf("rule-%v", rule["port"])
	}
	return nil
}

// storeHost keeps names in lower case, as DNS does.
func storeHost(obj, _ object) error {
	obj["name"] = strings.ToLower(obj.text("name"))
	return nil
}

func storeQueue(obj, old object) error {
	obj.fill("tier", "standard")
	return countRevision(obj, old)
}

func storeVolume(obj, old object) error {
	obj.fill("type", "ssd")
	obj.fill("labels", []any{})
	if old != nil && !bytes.Equal(encode(obj["size"]), encode(old["size"])) {
		obj["resized_from"] = old["size"]
	} else if size, ok := old["resized_from"]; ok {
		obj["resized_from"] = size
	}
	return countRevision(obj, old)
}

// countRevision numbers the writes of an object from 1.
func countRevision(obj, old object) error {
	var revision int64
	if last, ok := old["revision"].(json.Number); ok {
		var err error
		if revision, err = last.Int64(); err != nil {
			return err
		}
	}
	obj["revision"] = json.Number(strconv.FormatInt(revision+1, 10))
	return nil
}

// fill gives a field that is absent or null the API's default.
func (o object) fill(field string, value any) {
	if o[field] == nil {
		o[field] = value
	}
}
