package api

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// caseCollections are those that the guide's case studies and failures use.
func caseCollections() map[string]rules {
	return map[string]rules{
		"builds":      {},
		"clusters":    {store: storeCluster, verbs: map[string]func(object) error{"start": startCluster}},
		"databases":   {},
		"deployments": {},
		"firewalls":   {store: storeFirewall},
		"hosts":       {store: storeHost},
		"queues":      {store: storeQueue},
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
	if obj["status"] == "running" {
		return refuse(http.StatusConflict, "the cluster is running already")
	}
	obj["status"] = "running"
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

// fill gives a field that is absent or null the API's default.
func (o object) fill(field string, value any) {
	if o[field] == nil {
		o[field] = value
	}
}
