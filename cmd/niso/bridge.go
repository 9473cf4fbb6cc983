package main

import (
	"cmp"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"niso/cmd/niso/internal/bridge"
	"niso/cmd/niso/internal/tunnel"
	"niso/core"
)

// bridgeFlags are the settings as they were typed.
type bridgeFlags struct {
	bridge.Config
	exports, imports []string
	maxMemory        string
}

// credentialFlags are those that can also be given in the variables that NATS's own command reads.
func (f *bridgeFlags) credentialFlags() []credentialFlag {
	return []credentialFlag{
		{&f.User, "user", "NATS_USER", "the user's `NAME`"},
		{&f.Password, "password", "NATS_PASSWORD", "the user's `PASSWORD`"},
		{&f.Token, "token", "NATS_TOKEN", "a `TOKEN` in place of a user"},
		{&f.CredsFile, "creds", "NATS_CREDS", "a `FILE` with a JWT and its seed"},
		{&f.NKeyFile, "nkey", "NATS_NKEY", "a `FILE` with an NKey's seed"},
		{&f.CAFile, "tls-ca", "NATS_CA", "a `FILE` with the authority that has signed the other side's certificate"},
		{&f.CertFile, "tls-cert", "NATS_CERT", "a `FILE` with this side's certificate"},
		{&f.KeyFile, "tls-key", "NATS_KEY", "a `FILE` with that certificate's key"},
	}
}

type credentialFlag struct {
	value                 *string
	name, variable, usage string
}

func bridgeCommand() *cobra.Command {
	var f bridgeFlags
	command := &cobra.Command{
		Use:   "bridge (--nats URL | --serve ADDRESS) [--group NAME] [--export SERVICE=PATH]... [--import SERVICE=PATH]...",
		Short: "Join this machine's broadcasts and servers to those of others, over NATS",
		Example: "  niso bridge --nats nats://hub:4222 --group app --export resize=/run/app/resize.sock\n" +
			"  niso bridge --nats nats://hub:4222 --group app --import resize=/run/app/resize.sock\n" +
			"  NATS_TOKEN=secret niso bridge --serve 0.0.0.0:4222 --group app",
		Args: cobra.NoArgs,
		RunE: run(func(command *cobra.Command, _ []string) error {
			if err := f.complete(); err != nil {
				return usageError{err}
			}
			f.Log = func(text string) { warn(command, text) }
			core.ActAsBridge()
			if f.Serve == "" && os.Getenv("GOMAXPROCS") == "" {
				runtime.GOMAXPROCS(1) // each message passes a few goroutines in turn, and waking a second thread costs more than it saves
			}
			return bridge.Run(command.Context(), f.Config)
		}),
		DisableFlagsInUseLine: true,
	}
	flags, limits := command.Flags(), bridge.DefaultLimits
	flags.SortFlags = false
	flags.StringVar(&f.URL, "nats", "", "connect to the NATS server at this `URL`, or to one of several with commas between them")
	flags.StringVar(&f.Serve, "serve", "", "be the NATS server, at an `ADDRESS`: a port on loopback, or HOST:PORT, which needs credentials")
	flags.StringVar(&f.Group, "group", "", "share the broadcasts of the local group of this `NAME`")
	flags.StringArrayVar(&f.exports, "export", nil, "offer the server at a local path as a service: `SERVICE=PATH`")
	flags.StringArrayVar(&f.imports, "import", nil, "listen at a local path, and lead each connection to a service: `SERVICE=PATH`")
	flags.StringVar(&f.Prefix, "prefix", bridge.DefaultPrefix, "meet only the bridges whose subjects have this `PREFIX`")
	flags.DurationVar(&f.Grace, "grace", limits.Grace, "the longest `TIME` without contact that ports are sure to outlast")
	flags.Uint64Var(&f.MaxChannels, "max-channels", limits.MaxChannels, "the greatest `NUMBER` of channels with one other bridge")
	flags.StringVar(&f.maxMemory, "max-memory", "2GiB", "the greatest `SIZE` of what waits here from one other bridge")
	for _, each := range f.credentialFlags() {
		flags.StringVar(each.value, each.name, "", each.usage+" (or "+each.variable+")")
	}
	return command
}

// complete fills in the rest of the configuration, and checks it.
func (f *bridgeFlags) complete() (err error) {
	for _, each := range f.credentialFlags() {
		*each.value = cmp.Or(*each.value, os.Getenv(each.variable))
	}
	f.MaxMemory, err = humanize.ParseBytes(f.maxMemory)
	if err != nil {
		return fmt.Errorf("--max-memory takes a size such as 512MiB, not %q", f.maxMemory)
	}
	f.Exports, f.Imports = map[string]string{}, map[string]string{}
	for _, argument := range f.exports {
		service, path, err := splitService("--export", argument)
		if err != nil || f.Exports[service] != "" {
			return cmp.Or(err, fmt.Errorf("the service %q is exported twice", service))
		}
		f.Exports[service] = path
	}
	for _, argument := range f.imports {
		service, path, err := splitService("--import", argument)
		if err != nil || f.Imports[path] != "" {
			return cmp.Or(err, fmt.Errorf("the path %q has two imports", path))
		}
		if f.Exports[service] == path {
			return fmt.Errorf("the service %q is imported at the path that it is exported from, which would lead in a circle", service)
		}
		f.Imports[path] = service
	}
	return f.Check()
}

func splitService(flag, argument string) (service, path string, _ error) {
	service, path, _ = strings.Cut(argument, "=")
	switch {
	case service == "" || path == "":
		return "", "", fmt.Errorf("%s takes SERVICE=PATH, not %q", flag, argument)
	case len(service) > tunnel.MaxServiceName:
		return "", "", fmt.Errorf("the name of a service has at most %d bytes", tunnel.MaxServiceName)
	}
	return service, path, core.CheckPath(path)
}
