package nisosobek_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/grafana/sobek"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	nisosobek "niso/bindings/js/sobek"
	"niso/core"
	"niso/core/clone"
	"niso/internal/testkit"
)

func TestAChannelCarriesAValue(t *testing.T) {
	seen := install(t, nisosobek.Options{}).play(`
		const { port1, port2 } = new MessageChannel(), bytes = Uint8Array.of(1, 2);
		port2.onmessage = ({ data }) => see([data.map.get(1n), data.bytes, data.self === data, data.text].join());
		const value = { map: new Map([[1n, "one"]]), bytes, text: "é€😀" };
		port1.postMessage(Object.assign(value, { self: value }), [bytes.buffer]);
		see(bytes.length);`)
	assert.Equal(t, []string{"0", "one,1,2,true,é€😀"}, seen)
}

func TestPromiseJobsRunBetweenMessages(t *testing.T) {
	seen := install(t, nisosobek.Options{}).play(`
		const { port1, port2 } = new MessageChannel();
		port2.onmessage = async ({ data }) => { see(data); await 0; see("after " + data); };
		port1.postMessage(1), port1.postMessage(2);`)
	assert.Equal(t, []string{"1", "after 1", "2", "after 2"}, seen)
}

func TestALoneSurrogateSurvives(t *testing.T) {
	assert.True(t, install(t, nisosobek.Options{}).eval(`["a\ud800", "b\udc00".repeat(999)].every((text) => structuredClone(text) === text)`).ToBoolean())
}

func TestBroadcastsStayInTheirOrigin(t *testing.T) {
	sender, near, far := install(t, nisosobek.Options{Origin: "a"}), install(t, nisosobek.Options{Origin: "a"}), install(t, nisosobek.Options{Origin: "b"})
	for _, f := range []*fixture{near, far} {
		f.eval(`new BroadcastChannel("news").onmessage = ({ data }) => see(data)`)
	}
	sender.eval(`new BroadcastChannel("news").postMessage("hello")`)
	require.NoError(t, errors.Join(near.Run(), far.Run()))
	assert.Equal(t, []string{"hello"}, near.seen)
	assert.Empty(t, far.seen)
}

func TestASignalRemovesItsListener(t *testing.T) {
	seen := install(t, nisosobek.Options{}).play(`
		const controller = new AbortController(), target = new EventTarget();
		target.addEventListener("x", () => see("heard"), { signal: controller.signal });
		target.dispatchEvent(new Event("x"));
		controller.abort();
		target.dispatchEvent(new Event("x"));
		see(controller.signal.reason.name);`)
	assert.Equal(t, []string{"heard", "AbortError"}, seen)
}

func marshal(t *testing.T, value any) []byte {
	data, err := clone.Marshal(value)
	assert.NoError(t, err)
	return data
}

func TestGoHandsAPortToAScriptAndTakesOneBack(t *testing.T) {
	f, dom := install(t, nisosobek.Options{}), core.NewDom(core.Options{})
	defer dom.Close()
	channel := dom.NewMessageChannel()
	require.NoError(t, channel.Port1().Send(marshal(t, "from Go")))
	port, err := f.GivePort(channel.Port2())
	require.NoError(t, err)
	require.NoError(t, f.vm.Set("port", port))
	f.eval(`
		var reply = new MessageChannel();
		port.onmessage = ({ data }) => { reply.port1.postMessage(data + ", and back"); port.close(); };`)
	require.NoError(t, f.Run())

	taken, err := f.TakePort(f.eval("reply.port2"), dom)
	require.NoError(t, err)
	var value string
	require.NoError(t, clone.Unmarshal(taken.Receive().Data(), &value))
	assert.Equal(t, "from Go, and back", value)

	for _, source := range []string{"reply.port2", "({})", "undefined"} {
		_, err = f.TakePort(f.eval(source), dom)
		assert.Error(t, err, source)
	}
}

func TestWakeTellsOfAMessageFromAnotherGoroutine(t *testing.T) {
	woken := make(chan struct{}, 1)
	f := install(t, nisosobek.Options{Wake: func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}})
	ticket, err := f.ExportPort(f.eval(`
		const { port1, port2 } = new MessageChannel();
		port1.onmessage = ({ data }) => { see(data); port1.close(); };
		port2`))
	require.NoError(t, err)
	go func() {
		dom := core.NewDom(core.Options{})
		defer dom.Close()
		if port, err := dom.Import(ticket); assert.NoError(t, err) {
			assert.NoError(t, port.Send(marshal(t, 7)))
		}
	}()
	for ctx := patience(t); f.Alive() && ctx.Err() == nil; {
		select {
		case <-woken:
			require.NoError(t, f.Run())
		case <-ctx.Done():
		}
	}
	assert.Equal(t, []string{"7"}, f.seen)
}

func TestEachUncaughtErrorFailsOneRun(t *testing.T) {
	f := install(t, nisosobek.Options{})
	f.eval(`
		const { port1, port2 } = new MessageChannel();
		port2.onmessage = ({ data }) => { if (data) throw new RangeError(data); see("went on"); };
		for (const data of ["first", "second", ""]) port1.postMessage(data);`)
	for _, expected := range []string{"RangeError: first", "RangeError: second"} {
		var exception *sobek.Exception
		require.ErrorAs(t, f.Loop(patience(t)), &exception)
		assert.Equal(t, expected, exception.Value().String())
	}
	assert.Equal(t, []string{"went on"}, f.play(""))
}

func TestAnInterruptEndsTheRunAndLosesNoLaterMessage(t *testing.T) {
	f := install(t, nisosobek.Options{})
	require.NoError(t, f.vm.Set("interrupt", func() { f.vm.Interrupt("enough") }))
	f.eval(`
		const { port1, port2 } = new MessageChannel();
		port2.onmessage = ({ data }) => { if (data === 1) for (interrupt(); ; ); see(data); };
		port1.postMessage(1), port1.postMessage(2);`)
	var interrupted *sobek.InterruptedError
	require.ErrorAs(t, f.Run(), &interrupted)
	f.vm.ClearInterrupt()
	assert.Equal(t, []string{"2"}, f.play(""))
}

func TestAnInterruptBeforeARunLosesNoMessage(t *testing.T) {
	f := install(t, nisosobek.Options{})
	f.eval(`const { port1, port2 } = new MessageChannel(); port2.onmessage = ({ data }) => see(data); port1.postMessage(1)`)
	f.vm.Interrupt("enough")
	require.ErrorContains(t, f.Run(), "enough")
	f.vm.ClearInterrupt()
	assert.Equal(t, []string{"1"}, f.play(""))
}

func TestAPortThatCannotBeTakenStaysItsScripts(t *testing.T) {
	f, other, freed := install(t, nisosobek.Options{}), install(t, nisosobek.Options{}), core.NewDom(core.Options{})
	require.NoError(t, freed.Free())
	port := f.eval(`const { port1, port2 } = new MessageChannel(); port2`)
	_, err := other.ExportPort(port)
	require.ErrorContains(t, err, "runtime")
	_, err = f.TakePort(port, freed)
	require.ErrorIs(t, err, core.InvalidStateError)
	assert.Equal(t, []string{"1"}, f.play(`port2.onmessage = ({ data }) => see(data); port1.postMessage(1)`))
}

func TestAWindowHearsOfRejections(t *testing.T) {
	f := install(t, nisosobek.Options{IsWindow: true, TrackRejections: true})
	seen := f.play(`
		onunhandledrejection = (event) => { see(event.reason); if (event.reason === "cancelled") event.preventDefault(); };
		Promise.reject("handled").catch(() => {});
		Promise.reject("cancelled");`)
	assert.Equal(t, []string{"cancelled"}, seen)
	f.eval(`Promise.reject("lost")`)
	assert.ErrorContains(t, f.Loop(patience(t)), "lost")
}

func TestTheEmbedderChoosesGlobalsAndKeepsItsOwn(t *testing.T) {
	vm := sobek.New()
	_, err := vm.RunString(`var Event = class {}, EventTarget = class {}, own = [Event, EventTarget]`)
	require.NoError(t, err)
	seen := installIn(t, vm, nisosobek.Options{Globals: []string{"MessageChannel"}}).play(`
		const { port1, port2 } = new MessageChannel();
		port2.onmessage = (event) => see([event instanceof own[0], port2 instanceof own[1], Event === own[0], typeof Worker]);
		port1.postMessage(0);`)
	assert.Equal(t, []string{"true,true,true,undefined"}, seen)

	_, err = nisosobek.Install(sobek.New(), nisosobek.Options{Globals: []string{"MessageChanel"}})
	assert.ErrorContains(t, err, "MessageChanel")
}

func TestTheEmbeddersObjectsAreNotCloned(t *testing.T) {
	f := install(t, nisosobek.Options{})
	require.NoError(t, f.vm.Set("wrapped", &strings.Builder{}))
	require.NoError(t, f.MarkUncloneable(f.eval("class Socket {}; Socket")))
	seen := f.play(`for (const value of [wrapped, new (class extends Socket {})(), new Proxy({}, {})]) try { structuredClone(value); } catch ({ name }) { see(name); }`)
	assert.Equal(t, []string{"DataCloneError", "DataCloneError", "DataCloneError"}, seen)
}

func TestAForgottenPortClosesWhenGoCollectsIt(t *testing.T) {
	f := install(t, nisosobek.Options{})
	f.eval(`var kept = new MessageChannel().port1; kept.onclose = () => see("closed"); kept.start()`)
	for ctx := patience(t); len(f.seen) == 0 && ctx.Err() == nil; {
		runtime.GC()
		require.NoError(t, f.Run())
	}
	assert.Equal(t, []string{"closed"}, f.seen)
}

func TestAClosedHostRefusesAndClosesItsPorts(t *testing.T) {
	f, other := install(t, nisosobek.Options{}), install(t, nisosobek.Options{})
	ticket, err := f.ExportPort(f.eval("var channel = new MessageChannel(); channel.port2"))
	require.NoError(t, err)
	port, err := other.ImportPort(ticket)
	require.NoError(t, err)
	require.NoError(t, other.vm.Set("port", port))

	require.NoError(t, f.Close())
	require.ErrorIs(t, f.Run(), nisosobek.ErrClosed)
	require.ErrorIs(t, f.Loop(patience(t)), nisosobek.ErrClosed)
	assert.False(t, f.Alive())
	_, err = f.vm.RunString("channel.port1.postMessage(1)")
	require.ErrorContains(t, err, "closed")
	assert.Equal(t, []string{"close"}, other.play(`port.onclose = ({ type }) => see(type); port.start()`))
}

func TestAListenerCanNeitherRunNorCloseItsHost(t *testing.T) {
	f := install(t, nisosobek.Options{})
	require.NoError(t, errors.Join(f.vm.Set("run", f.Run), f.vm.Set("closeHost", f.Close)))
	seen := f.play(`
		const { port1, port2 } = new MessageChannel();
		port2.onmessage = () => { for (const call of [run, closeHost]) try { call(); } catch { see("refused"); } };
		port1.postMessage(0);`)
	assert.Equal(t, []string{"refused", "refused"}, seen)
}

func TestItNeedsNoCgoAndTheCoreNoSobek(t *testing.T) {
	assert.Empty(t, strings.TrimSpace(testkit.Run(t, ".", "go", "list", "-deps", "-f", "{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}", ".")))
	assert.NotContains(t, testkit.Run(t, testkit.Root(), "go", "list", "-deps", "./core", "./capi"), "sobek")
}
