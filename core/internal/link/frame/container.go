package frame

// A container is a socket that holds one descriptor of any kind. In a parcel it is written as a port that has not been
// greeted and yet has a token. So it is valid for a process that knows of no containers, which takes it for a port.

const containerMark = "niso="

// A Content is what a container holds.
type Content byte

// The numbers are part of the protocol.
const (
	NoContent Content = iota
	// AnyDescriptor is passed on as it is.
	AnyDescriptor
	// SharedMemory is mapped.
	SharedMemory
	// RecurringMemory is also remembered for as long as the sender's ring lasts, so that a [Reminder] can name it.
	RecurringMemory
)

// Container returns the port that stands for one.
func Container(content Content) Port {
	port := Port{Sockets: 1}
	port.Heard[copy(port.Heard[:], containerMark)] = byte(content)
	return port
}

// Content returns [NoContent] for a real port.
func (p *Port) Content() Content {
	if p.Greeted || string(p.Heard[:len(containerMark)]) != containerMark {
		return NoContent
	}
	return Content(p.Heard[len(containerMark)])
}

// EndsWithContainer reports whether the message of a whole [Parcel] has containers, which come after its ports.
func EndsWithContainer(parcel []byte) bool {
	var last Port
	_, ok := last.read(parcel[max(len(parcel)-PortSize, 0):])
	return ok && last.Content() != NoContent
}
