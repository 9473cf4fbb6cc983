package main

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/grafana/sobek"

	nisosobek "niso/bindings/js/sobek"
)

var started = time.Now()

func (t *thread) loadBundle(host *nisosobek.Host) error {
	niso, err := host.Module()
	if err != nil {
		return err
	}
	t.hooks = t.vm.NewObject()
	t.vm.SetGetImportMetaProperties(t.importMeta)
	t.vm.SetImportModuleDynamically(t.importDynamically)
	t.pristine = t.vm.GlobalObject().GetOwnPropertyNames()
	err = t.vm.Set("native", map[string]any{
		"niso": niso, "hooks": t.hooks, "job": t.job, "isWorker": t.parent != nil,
		"newRealm": t.newRealm, "thrownValue": thrownValue, "compile": t.compile, "collectGarbage": collectGarbage, "languageGlobals": func() []string { return t.pristine },
		"startThread": t.startThread, "terminateThread": func(id int) { t.children[id].stop() }, "exitThread": func() { t.stopping.Store(true) },
		"openLine": t.openLine, "callHarness": t.callHarness, "describeEngine": sobekVersion,
		"print":      func(line string) { fmt.Println(line) },
		"now":        func() float64 { return float64(time.Since(started)) / float64(time.Millisecond) },
		"encodeUtf8": func(text string) sobek.ArrayBuffer { return t.vm.NewArrayBuffer([]byte(text)) },
		"decodeUtf8": func(buffer sobek.ArrayBuffer) string { return string([]rune(string(buffer.Bytes()))) },
	})
	if err == nil {
		// whatwg-url looks up the prototype of async generators. sobek has none, so in the bundle they are plain functions.
		_, err = t.vm.RunString("Function.prototype.prototype = {}")
	}
	if err == nil {
		_, err = t.vm.RunProgram(bundle)
	}
	if err == nil {
		_, err = t.vm.RunString("delete Function.prototype.prototype")
	}
	return err
}

// collectGarbage also waits for a cleanup of its own, by when those of the objects that it has found have been called, or nearly so.
func collectGarbage() {
	cleanedUp := make(chan struct{})
	runtime.GC()
	runtime.AddCleanup(new(*int), func(done chan struct{}) { close(done) }, cleanedUp)
	runtime.GC()
	<-cleanedUp
}

func sobekVersion() string {
	info, _ := debug.ReadBuildInfo()
	for _, module := range info.Deps {
		if module.Path == "github.com/grafana/sobek" {
			return module.Version
		}
	}
	return ""
}

// A line is a thread's pair of named pipes to the harness.
type line struct {
	calls, answers *os.File
	reader         *bufio.Reader
}

func (l *line) openLine(callsPath, answersPath string) (err error) {
	l.calls, err = os.OpenFile(callsPath, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	l.answers, err = os.Open(answersPath)
	l.reader = bufio.NewReader(l.answers)
	return err
}

func (l *line) callHarness(call string) (string, error) {
	if _, err := fmt.Fprintln(l.calls, call); err != nil {
		return "", err
	}
	answer, err := l.reader.ReadString('\n')
	return strings.TrimSpace(answer), err
}

func (l *line) closeLine() {
	_, _ = l.calls.Close(), l.answers.Close() // they may never have been opened
}
