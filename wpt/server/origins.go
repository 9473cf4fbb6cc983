package server

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cockroachdb/errors"
)

// The origins are names in these tables. Nothing resolves them or listens on their ports.
var (
	sites      = map[string]string{"": "web-platform.test", "alt": "not-web-platform.test"}
	subdomains = map[string]string{
		"": "", "www": "www.", "www1": "www1.", "www2": "www2.",
		"天気の良い日": "xn--n8j6ds53lwwkrqhv28a.", "élève": "xn--lve-6lad.",
	}
	ports = map[string][]string{"http": {"8000", "8001"}, "https": {"8443", "8444"}, "ws": {"8888"}, "wss": {"8889"}}
)

// URL returns the address at which a test runs, given its path and query.
func URL(test string) string {
	scheme := "http"
	if name, _, _ := strings.Cut(test, "?"); strings.Contains(path.Base(name), ".https.") {
		scheme = "https"
	}
	return scheme + "://" + sites[""] + ":" + ports[scheme][0] + test
}

func isServed(location *url.URL) bool {
	for _, site := range sites {
		for _, subdomain := range subdomains {
			if location.Hostname() == subdomain+site {
				return slices.Contains(ports[location.Scheme], location.Port())
			}
		}
	}
	return false
}

var placeholder = regexp.MustCompile(`\{\{(.*?)\}\}`)

// substitute fills in the {{...}} placeholders of a file that was requested at location.
func substitute(text string, location *url.URL) (string, error) {
	values := substitutions(location)
	var err error
	text = placeholder.ReplaceAllStringFunc(text, func(match string) string {
		name := strings.TrimSpace(match[2 : len(match)-2])
		value, known := values[name]
		if !known && !strings.HasPrefix(name, "GET[") {
			err = errors.Newf("the harness does not know the substitution %s", match)
		}
		return value
	})
	return text, err
}

func substitutions(location *url.URL) map[string]string {
	values := map[string]string{
		"host":               sites[""],
		"location[scheme]":   location.Scheme,
		"location[host]":     location.Host,
		"location[hostname]": location.Hostname(),
		"location[port]":     location.Port(),
		"location[server]":   location.Scheme + "://" + location.Host,
		"location[path]":     location.Path,
		"location[pathname]": location.Path,
		"location[query]":    "?" + location.RawQuery,
	}
	for name, subdomain := range subdomains {
		values["domains["+name+"]"] = subdomain + sites[""]
		for key, site := range sites {
			values["hosts["+key+"]["+name+"]"] = subdomain + site
		}
	}
	for scheme, numbers := range ports {
		for index, number := range numbers {
			values["ports["+scheme+"]["+strconv.Itoa(index)+"]"] = number
		}
	}
	for key, given := range location.Query() {
		values["GET["+key+"]"] = given[0]
	}
	return values
}
