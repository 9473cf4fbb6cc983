package niso

import (
	"cmp"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// follow finds the member of an exposed object that a path names. It says the same of one that is hidden as of one that is missing.
func follow(object any, path []string) (reflect.Value, error) {
	found := reflect.ValueOf(object)
	for depth, name := range path {
		if strings.HasPrefix(name, "_") || !found.IsValid() || depth > 0 && isOpaque(found.Type()) {
			found = reflect.Value{}
		} else {
			found = member(found, name)
		}
		if !found.IsValid() {
			return found, typeError(fmt.Sprintf("the exposed object has no public member %q", strings.Join(path[:depth+1], ".")))
		}
		if found.Kind() == reflect.Interface && !found.IsNil() {
			found = found.Elem()
		}
	}
	return found, nil
}

func member(parent reflect.Value, name string) reflect.Value {
	if parent.CanAddr() && parent.Kind() == reflect.Struct {
		parent = parent.Addr()
	}
	if (parent.Kind() == reflect.Pointer || parent.Kind() == reflect.Interface) && parent.IsNil() {
		return reflect.Value{}
	}
	if method, ok := methodsOf(parent.Type())[fold(name)]; ok {
		return parent.Method(method)
	}
	parent = reflect.Indirect(parent)
	switch parent.Kind() {
	case reflect.Struct:
		return field(parent, name)
	case reflect.Map:
		if key := parent.Type().Key(); key.Kind() == reflect.String {
			return parent.MapIndex(reflect.ValueOf(name).Convert(key))
		}
	case reflect.Slice, reflect.Array:
		if index, err := strconv.Atoi(name); err == nil && index >= 0 && index < parent.Len() {
			return parent.Index(index)
		}
	}
	return reflect.Value{}
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

var methods sync.Map // of each type, by their folded names

// methodsOf leaves out those of an embedded lock, since an Unlock too many ends the process.
func methodsOf(t reflect.Type) map[string]int {
	if known, ok := methods.Load(t); ok {
		return known.(map[string]int)
	}
	indices := map[string]int{}
	for method := range t.Methods() {
		indices[fold(method.Name)] = method.Index
	}
	if target := pointedTo(t); target.Kind() == reflect.Struct {
		for _, embedded := range reflect.VisibleFields(target) {
			if inner := pointedTo(embedded.Type); embedded.Anonymous && inner.PkgPath() == "sync" {
				for method := range reflect.PointerTo(inner).Methods() {
					delete(indices, fold(method.Name))
				}
			}
		}
	}
	if t.Implements(reflect.TypeFor[sync.Locker]()) {
		delete(indices, "lock")
		delete(indices, "unlock")
	}
	methods.Store(t, indices)
	return indices
}

// field goes by a field's tag, if it has one, as a value would.
func field(parent reflect.Value, name string) reflect.Value {
	for _, each := range reflect.VisibleFields(parent.Type()) {
		tag, _, _ := strings.Cut(cmp.Or(each.Tag.Get("clone"), each.Tag.Get("json")), ",")
		if each.IsExported() && tag != "-" && fold(cmp.Or(tag, each.Name)) == fold(name) && !isBehindHidden(parent.Type(), each.Index) {
			found, _ := parent.FieldByIndexErr(each.Index) // it is invalid behind an embedded pointer that is nil
			return found
		}
	}
	return reflect.Value{}
}

func isBehindHidden(t reflect.Type, index []int) bool {
	for depth := 1; depth < len(index); depth++ {
		if tag := t.FieldByIndex(index[:depth]).Tag; cmp.Or(tag.Get("clone"), tag.Get("json")) == "-" {
			return true
		}
	}
	return false
}

// isOpaque is true of the types of the standard library and of this package. A path does not go through those, so that a
// field such as an *os.File or a sync.Mutex does not expose all its methods.
func isOpaque(t reflect.Type) bool {
	path := pointedTo(t).PkgPath()
	if path == reflect.TypeFor[Port]().PkgPath() || strings.HasPrefix(path, "niso/core") {
		return true
	}
	first, _, _ := strings.Cut(path, "/")
	return first != "" && first != "main" && !strings.Contains(first, ".") && !slices.Contains(moduleRoots(), strings.TrimSuffix(first, "_test"))
}

// moduleRoots has the first element of each module's path. Without a dot, only this tells a module from the standard library.
var moduleRoots = sync.OnceValue(func() (roots []string) {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			first, _, _ := strings.Cut(module.Path, "/")
			roots = append(roots, first)
		}
	}
	return roots
})
