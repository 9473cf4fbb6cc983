package group

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"niso/core/internal/sys"
)

// Root holds each user's folder. It is the same for every process, whatever its TMPDIR. Only a test changes it.
var Root = "/tmp"

// The names in a user's folder, and in a member's.
const (
	newsFile     = "news" // the counters of changes to the topics' files
	folderSuffix = ".d"   // a member's folder is named after its socket
	missedFile   = "missed"
	tallyPrefix  = "tally-"
)

// findFolder returns the one folder in which this user's groups meet, and makes it if there is none.
//
// Another user may have taken its usual name, and it then gets a random one. So two processes can make one each. The folder that
// counts is the one with the news, and that file is made only by a process that has just seen no second folder.
func findFolder() (string, error) {
	const attempts = 100
	name := "niso-groups-" + strconv.Itoa(sys.User())
	usual := Root + "/" + name
	if sys.IsPrivateFolder(usual) && sys.Exists(usual+"/"+newsFile) {
		return usual, nil
	}
	failure := errors.New("it has several folders of this user's that start with " + name)
	for range attempts {
		names, err := sys.List(Root)
		if err != nil {
			return "", err
		}
		var own []string
		for _, each := range names {
			path := Root + "/" + each
			if !strings.HasPrefix(each, name) || !sys.IsPrivateFolder(path) {
				continue
			}
			if sys.Exists(path + "/" + newsFile) {
				return path, nil
			}
			own = append(own, path)
		}
		err = advanceElection(usual, own)
		if err != nil {
			failure = err
		}
	}
	return "", failure
}

// advanceElection takes one step towards a single folder with news, given the user's folders without.
func advanceElection(usual string, own []string) error {
	switch len(own) {
	case 0:
		err := sys.MakeFolder(usual)
		if err == nil || sys.IsPrivateFolder(usual) {
			return nil
		}
		return sys.MakeFolder(usual + "-" + hex(rand.Uint64()))
	case 1:
		return sys.MakeFile(own[0] + "/" + newsFile)
	}
	for _, folder := range own {
		sys.Remove(folder) // which fails for one that has got the news meanwhile
	}
	time.Sleep(time.Duration(rand.Uint64() % uint64(4*time.Millisecond)))
	return nil
}

// isGone reports whether no process listens at a member's socket any more.
func isGone(socket string) bool { return !sys.Exists(socket) || sys.IsAbandoned(socket) }

// sweep removes what the members that have ended, of any group, have left in the user's folder.
func sweep(folder string) {
	names, _ := sys.List(folder) // what is not removed now does no harm
	for _, name := range names {
		if socket := folder + "/" + strings.TrimSuffix(name, folderSuffix); name != newsFile && isGone(socket) {
			removeMember(socket)
		}
	}
}

func removeMember(socket string) {
	folder := socket + folderSuffix
	names, _ := sys.List(folder)
	for _, name := range names {
		sys.Remove(folder + "/" + name)
	}
	sys.Remove(folder)
	sys.Remove(socket)
}
