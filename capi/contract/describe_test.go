package contract

import (
	"debug/dwarf"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"niso/internal/testkit"
)

var (
	prototype = regexp.MustCompile(`(?m)^\w[\w *]* (niso_\w+)\(`)
	macro     = regexp.MustCompile(`(?m)^#define (NISO_\w+) (.+)$`)
)

// describe returns the facts that a compiled program relies on, sorted. They are the compiler's own, from
// the debugging information of a file that includes the header.
func describe(t *testing.T, header string) (facts []string) {
	dir, gcc := t.TempDir(), testkit.Need(t, "gcc")
	probe := header
	for _, match := range prototype.FindAllStringSubmatch(header, -1) {
		probe += fmt.Sprintf("__typeof__(%s)* probe_%[1]s;\n", match[1])
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "probe.c"), []byte(probe), 0o644))
	testkit.Run(t, dir, gcc, "-std=c11", "-g", "-fno-eliminate-unused-debug-types", "-c", "probe.c")
	facts = append(describeTypes(t, filepath.Join(dir, "probe.o")), describeMacros(testkit.Run(t, dir, gcc, "-dM", "-E", "probe.c"))...)
	slices.Sort(facts)
	return facts
}

func describeMacros(definitions string) (facts []string) {
	for _, match := range macro.FindAllStringSubmatch(definitions, -1) {
		if name := match[1]; name == "NISO_VERSION" || strings.HasSuffix(name, "_DEFAULTS") {
			facts = append(facts, "macro "+name) // its value follows the release, or grows with its struct
		} else {
			facts = append(facts, "constant "+name+" = "+strings.TrimSpace(match[2]))
		}
	}
	return facts
}

func describeTypes(t *testing.T, object string) (facts []string) {
	file, err := elf.Open(object)
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	data, err := file.DWARF()
	require.NoError(t, err)
	for entries := data.Reader(); ; {
		entry, err := entries.Next()
		require.NoError(t, err)
		if entry == nil {
			return facts
		}
		typeOf := func() dwarf.Type {
			found, err := data.Type(entry.Val(dwarf.AttrType).(dwarf.Offset))
			require.NoError(t, err)
			return found
		}
		switch name, _ := entry.Val(dwarf.AttrName).(string); {
		case entry.Tag == dwarf.TagEnumerator && strings.HasPrefix(name, "NISO_"):
			facts = append(facts, fmt.Sprint("constant ", name, " = ", entry.Val(dwarf.AttrConstValue)))
		case entry.Tag == dwarf.TagVariable:
			facts = append(facts, "function "+strings.TrimPrefix(name, "probe_")+" "+strings.TrimPrefix(typeOf().String(), "*func"))
		case entry.Tag == dwarf.TagTypedef && strings.HasPrefix(name, "niso_"):
			facts = append(facts, describeType(name, typeOf())...)
		}
	}
}

func describeType(name string, described dwarf.Type) (facts []string) {
	layout, ok := described.(*dwarf.StructType)
	if !ok || layout.Incomplete {
		return []string{"type " + name + " = " + described.String()}
	}
	// An older program leaves anything in the padding, so no field may ever go there. It does clear what is reserved.
	end := int64(0)
	notePadding := func(next int64) {
		if next > end {
			facts = append(facts, fmt.Sprintf("padding %s from %d to %d", name, end, next))
		}
	}
	for _, field := range layout.Field {
		notePadding(field.ByteOffset)
		end = max(end, field.ByteOffset+field.Type.Size())
		if inner, ok := field.Type.(*dwarf.StructType); ok {
			facts = append(facts, fmt.Sprintf("field %s.%s at %d", name, field.Name, field.ByteOffset))
			facts = append(facts, describeType(name+"."+field.Name, inner)...)
		} else if field.Name != "reserved" {
			facts = append(facts, fmt.Sprintf("field %s.%s at %d: %s", name, field.Name, field.ByteOffset, field.Type))
		}
	}
	notePadding(layout.ByteSize)
	if layout.Field[0].Name != "struct_size" {
		facts = append(facts, fmt.Sprintf("size %s = %d", name, layout.ByteSize))
	}
	return facts
}
