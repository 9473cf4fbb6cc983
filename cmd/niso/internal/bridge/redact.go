package bridge

import (
	"errors"
	"net/url"
	"regexp"
)

var userInURL = regexp.MustCompile(`(^|,|//)[^,/]*@`)

// redact takes the passwords and tokens out of a list of URLs, for a log.
func redact(urls string) string { return userInURL.ReplaceAllString(urls, "$1") }

// redactError is for an error that may quote a whole URL.
func redactError(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
