package core

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTicketKeepsTheChannelAndItsBacklogBeyondItsDom(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		origin := s.another()
		exported, peer := origin.channelTo(s)
		peerLog := record(peer)
		s.send(peer, "before")
		ticket := origin.export(exported)
		require.NoError(t, origin.Free())
		s.send(peer, "after")
		log := record(s.redeem(ticket))
		s.drain()
		assert.Equal(t, journal{"before", "after"}, *log)
		assert.Empty(t, *peerLog)
	})
}

func TestUsedOrInventedTicketIsRefused(t *testing.T) {
	s := countedScope(t)
	port1, port2 := s.channel()
	imported, discarded := s.export(port1), s.export(port2)
	s.redeem(imported)
	require.NoError(t, s.DiscardTicket(discarded))
	for _, ticket := range []Ticket{imported, discarded, 0, imported + 1} {
		assert.Less(t, ticket, Ticket(1<<53), "it fits a double")
		_, err := s.Import(ticket)
		assert.ErrorIs(t, err, InvalidStateError)
		assert.ErrorIs(t, s.DiscardTicket(ticket), InvalidStateError)
	}
}

func TestOneOfManyRacingImportsWins(t *testing.T) {
	s := countedScope(t)
	port, _ := s.channel()
	ticket := s.export(port)
	var wins atomic.Int32
	var importers sync.WaitGroup
	for range 8 {
		importer := newScope(t, Options{})
		importers.Go(func() {
			if _, err := importer.Import(ticket); err == nil {
				wins.Add(1)
			}
		})
	}
	importers.Wait()
	assert.EqualValues(t, 1, wins.Load())
}

func TestClosedOrDetachedPortCannotBeExported(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		closed, detached := s.channel()
		closed.Close()
		s.redeem(s.export(detached))
		for _, p := range []*MessagePort{closed, detached} {
			_, err := p.Export()
			assert.ErrorIs(t, err, DataCloneError)
		}
	})
}

func TestImportIntoAClosedDomClosesThePort(t *testing.T) {
	inBothModes(t, func(t *testing.T, s *scope) {
		closed := s.another()
		closed.Close()
		near, _ := s.channelTo(closed)
		log := record(near)
		s.drain()
		assert.Equal(t, journal{closeType}, *log)
	})
}
