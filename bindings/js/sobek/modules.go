package nisosobek

import (
	"fmt"

	"github.com/grafana/sobek"
)

// A moduleGraph is modules that import each other, each parsed once. When it has been linked, any number of runtimes can evaluate it.
type moduleGraph struct {
	// locate returns the name of what a module imports, and read its source.
	locate func(specifier, importer string) (string, error)
	read   func(name string) (string, error)

	byName   map[string]*sobek.SourceTextModuleRecord
	names    map[any]string
	byImport map[[2]string]*sobek.SourceTextModuleRecord // by importer and specifier, for which sobek asks again as the modules run
}

func newModuleGraph(locate func(specifier, importer string) (string, error), read func(name string) (string, error)) *moduleGraph {
	return &moduleGraph{locate, read, map[string]*sobek.SourceTextModuleRecord{}, map[any]string{}, map[[2]string]*sobek.SourceTextModuleRecord{}}
}

// link parses a module, and all that it imports.
func (g *moduleGraph) link(name, source string) (*sobek.SourceTextModuleRecord, error) {
	module, err := g.parse(name, source)
	if err != nil {
		return nil, err
	}
	return module, module.Link()
}

func (g *moduleGraph) parse(name, source string) (module *sobek.SourceTextModuleRecord, err error) {
	defer func() {
		if cause := recover(); cause != nil { // as sobek does at some syntax that it does not support
			err = fmt.Errorf("sobek cannot parse %s: %v", name, cause)
		}
	}()
	module, err = sobek.ParseModule(name, source, g.find, noSourceMaps)
	if err == nil {
		g.byName[name], g.names[module] = module, name
	}
	return module, err
}

// find is a [sobek.HostResolveImportedModuleFunc].
func (g *moduleGraph) find(importer any, specifier string) (sobek.ModuleRecord, error) {
	key := [2]string{g.names[importer], specifier}
	if known := g.byImport[key]; known != nil {
		return known, nil
	}
	name, err := g.locate(specifier, key[0])
	if err != nil {
		return nil, err
	}
	if g.byName[name] == nil {
		source, err := g.read(name)
		if err == nil {
			_, err = g.parse(name, source)
		}
		if err != nil {
			return nil, err
		}
	}
	g.byImport[key] = g.byName[name]
	return g.byName[name], nil
}
