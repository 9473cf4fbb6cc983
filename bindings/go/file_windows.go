package niso

import (
	"errors"
	"os"

	"niso/core"
)

func openFile(*core.Descriptor) (*os.File, error) {
	return nil, errors.New("is a file, which cannot be sent on Windows")
}
