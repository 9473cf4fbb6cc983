package unixsock

import (
	"errors"
	"strconv"
	"strings"

	"niso/core/internal/status"
	"niso/core/internal/sys"
)

// CheckPath returns an error for a path that no socket can have.
func CheckPath(path string) error {
	switch {
	case !sys.HasSockets:
		return CheckSystem()
	case path == "" || path == "@":
		return status.TypeError.Errorf("the path is empty")
	case strings.IndexByte(path, 0) >= 0:
		return status.TypeError.Errorf("the path has a NUL in it")
	case isNetworkAddress(path):
		return status.TypeError.Errorf("%q is a network address, but niso connects processes of one machine, through the path of a "+
			"socket file such as /tmp/app.sock. For a file of that name, put ./ before it; for another machine, use niso bridge", path)
	case path[0] == '@' && !sys.HasAbstractNames:
		return status.NotSupportedError.Errorf("%q is an abstract name, which only Linux has; give the path of a file", path)
	case len(path) > sys.MaxPath:
		return status.TypeError.Errorf("the path has %d bytes, above the system's limit of %d for a socket", len(path), sys.MaxPath)
	}
	return nil
}

// isNetworkAddress recognizes "host:5555", ":5555" and "tcp://host".
func isNetworkAddress(path string) bool {
	before, after, hasSlash := strings.Cut(path, "/")
	if hasSlash || path[0] == '@' {
		return path[0] != '@' && strings.HasSuffix(before, ":") && strings.HasPrefix(after, "/")
	}
	colon := strings.LastIndexByte(path, ':')
	_, err := strconv.ParseUint(path[colon+1:], 10, 16)
	return colon >= 0 && err == nil
}

// Explain gives a failure of [Dial] or [Listen] its status and its sentence. It accepts nil.
func Explain(verb, path string, err error) error {
	kind, cause := status.QuotaExceededError, err
	switch {
	case err == nil:
		return nil
	case errors.Is(err, sys.ErrNoFile), errors.Is(err, sys.ErrNoFolder):
		kind = status.NotFoundError
	case errors.Is(err, sys.ErrRefused):
		kind, cause = status.NotFoundError, errors.New("nothing listens there")
	case errors.Is(err, sys.ErrForbidden), errors.Is(err, sys.ErrReadOnly):
		kind = status.NotAllowedError
	case errors.Is(err, sys.ErrInUse) && (path[0] == '@' || sys.IsSocketFile(path)):
		kind, cause = status.InvalidStateError, errors.New("a server is there already")
	case errors.Is(err, sys.ErrInUse):
		kind, cause = status.InvalidStateError, errors.New("a file that is no socket is there already")
	case errors.Is(err, sys.ErrAgain):
		cause = errors.New("too many connections are waiting for the server")
	case !sys.IsShortage(err):
		kind = status.InvalidStateError
	}
	return kind.Errorf("cannot %s %q: %v", verb, path, cause)
}
