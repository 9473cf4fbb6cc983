package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"niso/internal/testkit"
)

const v8Example = "../../examples/v8"

func v8Runtime(t *testing.T) string {
	t.Helper()
	testkit.Need(t, "micromamba")
	testkit.Need(t, "c++")
	testkit.Watch(t, "examples/v8")
	testkit.Library(t)
	testkit.Make(t, "build/bin/v8-runtime")
	return testkit.Root() + "/build/bin/v8-runtime"
}

func TestV8HasPortsLifetimeAndAWorker_Matrix(t *testing.T) {
	assert.Equal(t, `the worker's sum is 6, its cell has 7, and 0 pixels are left here
the worker failed: Uncaught RangeError: as it was asked to
its port has heard close
cannot read absent.js
a listening port survives
a forgotten port's peer has heard close
`, testkit.Run(t, v8Example, v8Runtime(t), "tour.js"))
}

func TestV8sBuffersAndSharedMemoryReachNodeAndComeBack_Matrix(t *testing.T) {
	program := v8Runtime(t)
	testkit.Addon(t)
	assert.Equal(t, `V8 wrote 5 to Node's memory, and has sent back 1048576 pixels of 3
Node's memory came back as itself: 6
Node wrote 9 to V8's memory
a Descriptor, which the runtime lacks, is a messageerror
`, testkit.Run(t, v8Example, testkit.Need(t, "node"), "parent.mjs", program))
}
