package api

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// rules are what sets one collection apart. With none, it stores what it is
// sent. An error refuses the request: with status 400, unless refuse made it.
type rules struct {
	// store may change an object before POST, PUT or PATCH stores it. For POST,
	// old is nil.
	store func(obj, old object) error
	// read runs before each GET of one object, and its changes are kept even if
	// it refuses. Values that settle over time count reads, as there is no clock.
	read func(obj object) error
	// remove may refuse a DELETE.
	remove func(obj object) error
	// show may change the copy of an object that answers a request.
	show func(method string, obj object)
	// verbs are the operations at POST /collection/id/verb.
	verbs map[string]func(obj object) error
	// transient objects live for one phase of a Terraform command, which may
	// therefore create several of one name. Created leaves them out.
	transient bool
}

func (c rules) shown(r *request, obj object) object {
	obj = obj.clone()
	if c.show != nil {
		c.show(r.Method, obj)
	}
	return obj
}

func (a *API) collection(r *request) (rules, error) {
	c, ok := a.collections[r.PathValue("collection")]
	if !ok {
		// Not 404, which tells a provider that an object has vanished.
		return c, fmt.Errorf("the API has no collection %q; it has %s", r.PathValue("collection"),
			strings.Join(slices.Sorted(maps.Keys(a.collections)), ", "))
	}
	return c, nil
}

func (r *request) path(id string) string { return "/" + r.PathValue("collection") + "/" + id }

func (r *request) project() string { return r.URL.Query().Get("project") }

// sees reports whether obj is in the project that the request names, if any.
func (r *request) sees(obj object) bool {
	return r.project() == "" || r.project() == obj.text("project")
}

// find returns the stored object that a request addresses.
func (a *API) find(r *request) (rules, object, error) {
	c, err := a.collection(r)
	if err != nil {
		return c, nil, err
	}
	path := r.path(r.PathValue("id"))
	obj, ok := a.objects[path]
	if !ok || !r.sees(obj) {
		return c, nil, refuse(http.StatusNotFound, "%s does not exist", path)
	}
	return c, obj, nil
}

func (a *API) list(r *request) (int, any, error) {
	c, err := a.collection(r)
	if err != nil {
		return 0, nil, err
	}
	name := r.URL.Query().Get("name")
	found := []object{}
	for _, path := range slices.Sorted(maps.Keys(a.objects)) {
		obj := a.objects[path]
		if strings.HasPrefix(path, r.path("")) && r.sees(obj) && (name == "" || name == obj.text("name")) {
			found = append(found, c.shown(r, obj))
		}
	}
	return http.StatusOK, found, nil
}

func (a *API) create(r *request) (int, any, error) {
	c, err := a.collection(r)
	if err != nil {
		return 0, nil, err
	}
	obj, err := r.object()
	if err != nil {
		return 0, nil, err
	}
	if err := c.admit(obj, nil); err != nil {
		return 0, nil, err
	}
	name := obj.text("name")
	a.generations[r.path(name)]++
	id := fmt.Sprintf("%s-%d", name, a.generations[r.path(name)])
	obj["id"] = id
	if r.project() != "" {
		obj["project"] = r.project()
	}
	a.objects[r.path(id)] = obj
	if !c.transient {
		a.created = append(a.created, r.path(id))
	}
	return http.StatusCreated, c.shown(r, obj), nil
}

func (c rules) admit(obj, old object) error {
	if obj.text("name") == "" {
		return errors.New(`the field "name" must be a string that is not empty`)
	}
	if c.store == nil {
		return nil
	}
	return c.store(obj, old)
}

func (a *API) get(r *request) (int, any, error) {
	c, obj, err := a.find(r)
	if err == nil && c.read != nil {
		err = c.read(obj)
	}
	if err != nil {
		return 0, nil, err
	}
	return http.StatusOK, c.shown(r, obj), nil
}

func (a *API) put(r *request) (int, any, error) {
	return a.update(r, func(_, body object) object { return body })
}

func (a *API) patch(r *request) (int, any, error) {
	return a.update(r, func(old, body object) object {
		obj := old.clone()
		obj.merge(body)
		return obj
	})
}

func (a *API) update(r *request, next func(old, body object) object) (int, any, error) {
	c, old, err := a.find(r)
	if err != nil {
		return 0, nil, err
	}
	body, err := r.object()
	if err != nil {
		return 0, nil, err
	}
	obj := next(old, body)
	obj["id"] = old["id"]
	if project, ok := old["project"]; ok {
		obj["project"] = project
	}
	if err := c.admit(obj, old); err != nil {
		return 0, nil, err
	}
	a.objects[r.path(r.PathValue("id"))] = obj
	return http.StatusOK, c.shown(r, obj), nil
}

func (a *API) remove(r *request) (int, any, error) {
	c, obj, err := a.find(r)
	if err == nil && c.remove != nil {
		err = c.remove(obj)
	}
	if err != nil {
		return 0, nil, err
	}
	delete(a.objects, r.path(r.PathValue("id")))
	return http.StatusNoContent, nil, nil
}

func (a *API) invoke(r *request) (int, any, error) {
	c, obj, err := a.find(r)
	if err != nil {
		return 0, nil, err
	}
	verb, ok := c.verbs[r.PathValue("verb")]
	if !ok {
		return 0, nil, fmt.Errorf("%s have no operation %q", r.PathValue("collection"), r.PathValue("verb"))
	}
	if err := verb(obj); err != nil {
		return 0, nil, err
	}
	return http.StatusOK, c.shown(r, obj), nil
}
