package webidl

import (
	"slices"
	"strings"
)

// Keywords that are a type, or the first word of one.
var (
	primitiveTypes = strings.Fields(`
		bigint boolean byte double float long octet short unrestricted unsigned`)
	stringTypes = strings.Fields(`ByteString DOMString USVString`)
	bufferTypes = strings.Fields(`
		ArrayBuffer SharedArrayBuffer DataView
		Int8Array Int16Array Int32Array BigInt64Array
		Uint8Array Uint16Array Uint32Array BigUint64Array Uint8ClampedArray
		Float16Array Float32Array Float64Array`)
	oneWordTypes = slices.Concat(stringTypes, bufferTypes, strings.Fields(`object symbol undefined`))
	listTypes    = strings.Fields(`sequence async_sequence FrozenArray ObservableArray`)
)

// Keywords that may serve as a name without being escaped.
// See https://webidl.spec.whatwg.org/#prod-ArgumentNameKeyword.
var (
	argumentNameKeywords = strings.Fields(`
		attribute callback const constructor deleter dictionary enum getter
		includes inherit interface iterable maplike mixin namespace partial
		readonly required setlike setter static stringifier typedef unrestricted`)
	attributeNameKeywords = []string{"required"}
	operationNameKeywords = []string{"includes"}
)

// keywords are the words that are not identifiers. "async" is not one of them:
// it only has a meaning in the older spelling "async iterable".
var keywords = setOf(
	primitiveTypes, oneWordTypes, listTypes, argumentNameKeywords,
	strings.Fields(`any Promise record async_iterable optional or`),
	strings.Fields(`true false null Infinity -Infinity NaN`),
)

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, word := range slices.Concat(lists...) {
		set[word] = true
	}
	return set
}

// unescape returns the name that an identifier stands for.
// See https://webidl.spec.whatwg.org/#idl-names.
func unescape(identifier string) string {
	return strings.TrimPrefix(identifier, "_")
}

// escape spells a name for a place that takes only the allowed keywords.
func escape(name string, allowed ...string) string {
	if keywords[name] && !slices.Contains(allowed, name) {
		return "_" + name
	}
	return name
}
