// Package weburl is as much of the URL standard's parser as it takes to find a URL's origin.
// The standard library's parser follows RFC 3986, which accepts and rejects other things.
package weburl

import (
	"slices"
	"strconv"
	"strings"
)

var defaultPorts = map[string]uint64{"http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21}

// withoutTabsAndNewlines keeps bytes that are not UTF-8 as they are.
func withoutTabsAndNewlines(url string) string {
	return string(slices.DeleteFunc([]byte(url), func(b byte) bool { return b == '\t' || b == '\n' || b == '\r' }))
}

// Origin returns the serialized origin of an absolute URL, or "" if that is opaque. ok is false if
// the URL is not valid.
//
// https://url.spec.whatwg.org/#concept-url-origin
func Origin(url string) (origin string, ok bool) {
	scheme, rest, ok := cutScheme(url)
	switch {
	case !ok:
		return "", false
	case defaultPorts[scheme] != 0:
		return tupleOrigin(scheme, rest)
	case scheme == "file":
		return "", validFileHost(rest)
	case scheme == "blob":
		if scheme, rest, _ := cutScheme(rest); scheme == "http" || scheme == "https" {
			origin, _ = tupleOrigin(scheme, rest)
			return origin, true
		}
	}
	authority, hasAuthority := strings.CutPrefix(rest, "//")
	return "", !hasAuthority || validOpaqueAuthority(before(authority, "/?#"))
}

// https://url.spec.whatwg.org/#scheme-state
func cutScheme(url string) (scheme, rest string, ok bool) {
	url = strings.TrimFunc(url, func(r rune) bool { return r <= ' ' })
	url = withoutTabsAndNewlines(url)
	scheme, rest, ok = strings.Cut(url, ":")
	if !ok || scheme == "" || !strings.Contains(letters, scheme[:1]) || strings.Trim(scheme, letters+digits+"+-.") != "" {
		return "", "", false
	}
	return strings.ToLower(scheme), rest, true
}

func tupleOrigin(scheme, rest string) (string, bool) {
	host, port, portOK := splitAuthority(before(strings.TrimLeft(rest, `/\`), `/\?#`))
	host, hostOK := parseHost(host)
	if !portOK || !hostOK {
		return "", false
	}
	if port >= 0 && uint64(port) != defaultPorts[scheme] {
		host += ":" + strconv.Itoa(port)
	}
	return scheme + "://" + host, true
}

// splitAuthority drops the credentials. The port is -1 if there is none.
//
// https://url.spec.whatwg.org/#authority-state
func splitAuthority(authority string) (host string, port int, ok bool) {
	host = authority[strings.LastIndexByte(authority, '@')+1:]
	start := strings.IndexByte(host, ']') + 1 // an IPv6 address has colons of its own
	colon := strings.IndexByte(host[start:], ':')
	if colon < 0 {
		return host, -1, true
	}
	host, number := host[:start+colon], host[start+colon+1:]
	if number == "" {
		return host, -1, true
	}
	parsed, err := strconv.ParseUint(number, 10, 16)
	return host, int(parsed), err == nil
}

// https://url.spec.whatwg.org/#concept-opaque-host-parser
func validOpaqueAuthority(authority string) bool {
	host, _, ok := splitAuthority(authority)
	switch {
	case host == "":
		return authority == ""
	case host[0] == '[':
		_, valid := parseHost(host)
		return ok && valid
	default:
		return ok && !strings.ContainsAny(host, forbiddenInHost)
	}
}

// https://url.spec.whatwg.org/#file-host-state
func validFileHost(rest string) bool {
	authority, hasAuthority := strings.CutPrefix(strings.Map(turnBackslash, rest), "//")
	host := before(authority, "/?#")
	isDrive := len(host) == 2 && strings.Contains(letters, host[:1]) && (host[1] == ':' || host[1] == '|')
	_, valid := parseHost(host)
	return !hasAuthority || host == "" || isDrive || valid
}

func before(text, stops string) string {
	if end := strings.IndexAny(text, stops); end >= 0 {
		return text[:end]
	}
	return text
}

// turnBackslash is for strings.Map, since strings.ReplaceAll would add kilobytes to the library.
func turnBackslash(r rune) rune {
	if r == '\\' {
		return '/'
	}
	return r
}
